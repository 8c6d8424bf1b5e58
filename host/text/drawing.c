#include <math.h>

#include "core/numbers.h"
#include "gfx/render.h"
#include "text/layouts.h"
#include "text/plain.h"
#include "text/transcript.h"

// A line of up to this many bytes, with no spans or wrapping, is shaped from tables in less time than it takes to look
// for its layout.
enum { LONGEST_LABEL = 128 };

// Where and how one call draws.
typedef struct {
  float x, y, box;
  brasa_align align;
  brasa_valign valign;
  int32_t letters;
  float scale;
  uint32_t view; // VARY_SLANTED_VIEW and VARY_PASSING_SCALE
} text_call;

// Gives false if the text is too small or too large to show.
static bool find_view(text_call *call) {
  double scale = render_pixel_scale();
  call->view = render_is_turned() ? VARY_SLANTED_VIEW : 0;
  double eighths = scale / render_window_scale() * 8;
  if (eighths != 8 && fabs(eighths - round(eighths)) > 1e-3) call->view |= VARY_PASSING_SCALE;
  if (pen.transformed) {
    const float *matrix = pen.matrix;
    float across = hypotf(matrix[0], matrix[1]), down = hypotf(matrix[2], matrix[3]);
    bool upright = fabsf(matrix[1]) + fabsf(matrix[2]) < across * 1e-6F && fabsf(across - down) < across * 1e-6F;
    if (!upright) {
      call->view = VARY_SLANTED_VIEW;
      scale *= sqrt(clamp(fmaxf(across, down) / fminf(across, down), 1, 16));
    }
  }
  call->scale = (float)clamp(scale, 0, 1e9);
  return scale > 1e-6 && scale < 1e6;
}

static float rise(brasa_valign valign, float height, float baseline) {
  if (valign == BRASA_VALIGN_TOP) return 0;
  return valign == BRASA_VALIGN_BASELINE ? baseline : valign == BRASA_VALIGN_MIDDLE ? height / 2 : height;
}

static bool is_opaque(const font *styled, const text_span *span) {
  brasa_color all = pen.record_color & (span->variation & VARY_COLOR ? span->color : UINT32_MAX);
  for (int32_t i = 0; i < styled->fill_count && !(span->variation & VARY_COLOR); i++) all &= styled->fill[i];
  return all >> 24 == 255;
}

static brasa_status paint(const text_call *call, font *styled, const text_span *span, coat painted,
                          const glyph_row *row) {
  if (painted < styled->first_coat || (painted == COAT_STROKE && styled->look.stroke_thickness == 0)) return BRASA_OK;
  uint8_t index = row->glyphs->face;
  typeface *face = index ? font_face(styled, span->variation, index) : font_own_face(styled, span->variation);
  uint32_t variation = styled->variation | span->variation | call->view;
  if (painted == COAT_STROKE && !is_opaque(styled, span)) variation |= VARY_HOLLOW;
  const brush *with = face ? brush_for(styled, face, painted, variation, call->scale) : NULL;
  bool recolored = painted == COAT_FILL && span->variation & VARY_COLOR;
  return with && brush_paint(with, row, recolored ? color_premultiply(span->color) : with->color);
}

static brasa_status draw_label(const text_call *call, font *styled, const text_span *span, glyph_row *row,
                               float width) {
  line_reach reach = font_reach(styled);
  row->left = layout_indent(width, false, call->box, call->align, styled->look.align);
  row->baseline = reach.above - rise(call->valign, reach.above + reach.below, reach.above);
  for (coat painted = styled->first_coat; painted < COAT_COUNT; painted++)
    if (!paint(call, styled, span, painted, row)) return 0;
  return BRASA_OK;
}

// Each coat is finished before the next, so that no letter's stroke or shadow covers its neighbour.
static brasa_status draw_layout(const text_call *call, const passage *text, const font *whole) {
  const text_layout *layout = layouts_find(text, call->box);
  if (!layout) return 0;
  float top = -rise(call->valign, layout->height, layout->lines.items[0].baseline);
  for (coat painted = text->span_count > 1 || text->spans->font ? COAT_SHADOW : whole->first_coat; painted < COAT_COUNT;
       painted++) {
    for (int32_t i = 0; i < layout->runs.count; i++) {
      const text_run *run = &layout->runs.items[i];
      const text_line *line = &layout->lines.items[run->line];
      const placed_glyph *glyphs = layout->glyphs.items + run->first;
      float left = layout_indent(line->width, line->right_to_left, call->box, call->align, whole->look.align);
      glyph_row row = {glyphs, run->count, call->letters, call->x, call->y, left, top + line->baseline};
      font *styled = font_get(passage_font(text, glyphs->span));
      if (!styled || !paint(call, styled, &text->spans[glyphs->span], painted, &row)) return 0;
    }
  }
  return BRASA_OK;
}

brasa_status brasa_text_draw(const char *text, size_t text_size, bool spanned, float x, float y, float wrap,
                             brasa_align align, brasa_valign valign, float letters) {
  passage drawn;
  if (!passage_read(text, text_size, spanned, 0, &drawn)) return 0;
  text_call call = {x, y, wrap, align, valign, (int32_t)clampf(letters, 0, 1e9F), 0, 0};
  if (drawn.size == 0 || !find_view(&call)) return BRASA_OK;
  if (transcript_is_kept && !transcript_add(&drawn)) return 0;
  strikes_tidy();
  font *styled = font_get(drawn.font);
  if (!spanned && drawn.size <= LONGEST_LABEL) {
    placed_glyph glyphs[LONGEST_LABEL];
    float width;
    glyph_row row = {glyphs, plain_shape(styled, 0, text, drawn.size, glyphs, &width), call.letters, x, y, 0, 0};
    if (row.count > 0 && width <= (isfinite(wrap) ? wrap : styled->look.wrap))
      return draw_label(&call, styled, drawn.spans, &row, fmaxf(width, 0));
  }
  return draw_layout(&call, &drawn, styled);
}
