// Sizes and carets, read from a layout.
#include <math.h>

#include "core/numbers.h"
#include "text/font.h"
#include "text/layouts.h"

static const text_layout *lay_out(const char *text, size_t text_size, bool spanned, uint32_t font_number, float wrap,
                                  passage *read) {
  return passage_read(text, text_size, spanned, font_number, read) ? layouts_find(read, wrap) : NULL;
}

brasa_status brasa_text_measure(const char *text, size_t text_size, bool spanned, uint32_t font_number, float wrap,
                                double *width, double *height, int32_t *letters) {
  passage read;
  const text_layout *layout = lay_out(text, text_size, spanned, font_number, wrap, &read);
  if (!layout) return 0;
  *width = layout->width;
  *height = layout->height;
  *letters = layout->letters;
  return BRASA_OK;
}

static float indent_of(const passage *text, const text_line *line, float wrap, brasa_align align) {
  return layout_indent(line->width, line->right_to_left, wrap, align, font_get(text->font)->look.align);
}

// The side of a glyph at which reading enters it, or that at which it leaves.
static float edge_of(const placed_glyph *glyph, bool leaving) {
  return glyph->x - glyph->offset + ((glyph->level & 1) != leaving ? glyph->advance : 0);
}

// Where a line's last caret lies: after the letter that is read last.
static float end_of(const text_layout *layout, const text_line *line) {
  const placed_glyph *last = NULL;
  for (int32_t i = line->first; i < line->end; i++) {
    const placed_glyph *glyph = &layout->glyphs.items[i];
    if (!last || glyph->byte > last->byte || (glyph->byte == last->byte && glyph->level % 2 == 0)) last = glyph;
  }
  return last ? edge_of(last, true) : 0;
}

brasa_status brasa_text_caret(const char *text, size_t text_size, bool spanned, uint32_t font_number, float wrap,
                              brasa_align align, double offset, double *x, double *y, double *height) {
  passage read;
  const text_layout *layout = lay_out(text, text_size, spanned, font_number, wrap, &read);
  if (!layout) return 0;
  const text_line *line = layout->lines.items;
  while (line + 1 < layout->lines.items + layout->lines.count && line[1].start_byte <= offset) line++;
  const placed_glyph *after = NULL;
  for (int32_t i = line->first; i < line->end && offset < line->end_byte; i++) {
    const placed_glyph *glyph = &layout->glyphs.items[i];
    if (glyph->flags & GLYPH_STARTS_LETTER && glyph->byte <= fmax(offset, 0) && (!after || glyph->byte > after->byte))
      after = glyph;
  }
  *x = indent_of(&read, line, wrap, align) + (after ? edge_of(after, false) : end_of(layout, line));
  *y = line->top;
  *height = line->bottom - line->top;
  return BRASA_OK;
}

brasa_status brasa_text_offset_at(const char *text, size_t text_size, bool spanned, uint32_t font_number, float wrap,
                                  brasa_align align, double x, double y, int32_t *offset) {
  passage read;
  const text_layout *layout = lay_out(text, text_size, spanned, font_number, wrap, &read);
  if (!layout) return 0;
  const text_line *line = layout->lines.items;
  while (line + 1 < layout->lines.items + layout->lines.count && line->bottom <= y) line++;
  x = clamp(x - indent_of(&read, line, wrap, align), -1, line->width + 1);
  // The end of a wrapped line is the start of the next, and a caret there would leave the line that was pointed at.
  double least = line->wrapped ? INFINITY : fabs(x - end_of(layout, line));
  *offset = line->end_byte;
  for (int32_t i = line->first; i < line->end; i++) {
    const placed_glyph *glyph = &layout->glyphs.items[i];
    double distance = fabs(x - edge_of(glyph, false));
    if (!(glyph->flags & GLYPH_STARTS_LETTER) || distance >= least) continue;
    least = distance;
    *offset = glyph->byte;
  }
  return BRASA_OK;
}

// Visits every place where a caret can be, with the number of letters before it. Of those it keeps the last that has
// no more than `wanted[side]`, where side 0 counts bytes and side 1 letters, and gives its count on the other side.
static int32_t convert(const text_layout *layout, int side, double wanted) {
  int32_t best[2] = {0, 0}, letters = 0;
  for (int32_t n = 0; n < layout->lines.count; n++) {
    const text_line *line = &layout->lines.items[n];
    for (int32_t i = line->first; i <= line->end; i++) {
      const placed_glyph *glyph = i < line->end ? &layout->glyphs.items[i] : NULL;
      if (glyph ? !(glyph->flags & GLYPH_STARTS_LETTER) : line->wrapped) continue;
      int32_t place[] = {glyph ? glyph->byte : line->end_byte, glyph ? glyph->letter : letters};
      letters++;
      if (place[side] > wanted || place[side] < best[side]) continue;
      best[0] = place[0];
      best[1] = place[1];
    }
  }
  return best[1 - side];
}

brasa_status brasa_text_move_caret(const char *text, size_t text_size, bool spanned, uint32_t font_number,
                                   double offset, double letters, int32_t *moved) {
  passage read;
  const text_layout *layout = lay_out(text, text_size, spanned, font_number, INFINITY, &read);
  if (layout) *moved = convert(layout, 1, convert(layout, 0, offset) + letters);
  return layout != NULL;
}
