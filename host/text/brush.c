#include "text/brush.h"

#include <math.h>
#include <string.h>

#include "core/numbers.h"
#include "text/font.h"

// In texels. Past the last two, glyphs are magnified.
enum {
  LARGEST_HINTED = 36,
  LARGEST_IN_FOUR_PHASES = 48,
  LARGEST_IN_TWO_PHASES = 96,
  LARGEST_EM = 512,
  LARGEST_EFFECT = 64
};

// How far a made-up bold moves each edge, in ems.
static const float EMBOLDENING = 0.022F;

// Rounds to one of 32 values in each octave, so that a zoom does not make new glyphs in every frame.
static float quantise(float value) {
  int exponent;
  float fraction = frexpf(value, &exponent);
  return ldexpf(roundf(fraction * 64) / 64, exponent);
}

// Chooses the size of the glyphs, and how their texels meet the display's pixels.
static void fit(brush *made, glyph_recipe *recipe, const font *styled, const typeface *face) {
  float size = font_size(styled), scale = made->scale;
  float effect = (float)(styled->look.stroke_thickness / 2 + styled->look.shadow_blur);
  float most = fminf(LARGEST_EM / size, LARGEST_EFFECT / fmaxf(effect, 1e-6F));
  bool slow_to_make = effect > 0 || size * scale > LARGEST_IN_FOUR_PHASES;
  uint32_t filtered = VARY_SLANTED_VIEW | (slow_to_make ? VARY_PASSING_SCALE : 0);
  if (face->sheet || (styled->look.pixel && most >= 1)) {
    recipe->size = face->sheet ? face->own_size : fmaxf(size, 1);
    recipe->hard = !face->sheet;
    made->texel = size / recipe->size;
    made->grid = made->texel >= 1 ? 1 : 1 / scale;
  } else if (made->variation & filtered || scale > most || size * scale < 1) {
    // Two sizes in each octave serve every scale, each with detail to spare, since filtering blurs.
    float rung = exp2f(ceilf(2 * log2f(size * scale * 1.15F)) / 2);
    recipe->size = fmaxf(roundf(fminf(rung, size * most)), 1);
    recipe->bordered = true;
    made->key = KEY_LINEAR;
    made->texel = size / recipe->size;
    made->grid = made->texel / 16;
  } else {
    recipe->size = size * scale < 64 ? quantise(size * scale) : roundf(size * scale); // joined letters must meet
    recipe->hinted = recipe->size <= LARGEST_HINTED;
    recipe->phase_bits = (uint8_t)((recipe->size <= LARGEST_IN_FOUR_PHASES) + (recipe->size <= LARGEST_IN_TWO_PHASES));
    made->texel = made->grid = 1 / scale;
  }
  made->steps = 1 / made->grid;
}

// Small glyphs only grow sideways, which keeps their fitted rows crisp and their counters open.
static void embolden(glyph_recipe *recipe) {
  if (recipe->hinted || recipe->hard)
    recipe->widening = (uint8_t)fmaxf(roundf(recipe->size * EMBOLDENING * 2 * (float)(1 << recipe->phase_bits)), 1);
  else
    recipe->spread = recipe->size * EMBOLDENING;
}

static void add_look(brush *made, glyph_recipe *recipe, const font *styled, const typeface *face, coat painted) {
  const brasa_font_look *look = &styled->look;
  float texels = recipe->size / font_size(styled); // in a game pixel
  bool blocky = face->sheet || recipe->hard;
  if (!face->sheet) {
    recipe->slanted = !face->italic && font_lacks(styled, face, made->variation, VARY_ITALIC);
    if (!face->bold && font_lacks(styled, face, made->variation, VARY_BOLD)) embolden(recipe);
  }
  if (painted != COAT_FILL) {
    float outside = clampf((float)look->stroke_thickness / 2 * texels, 0, LARGEST_EFFECT);
    outside = blocky ? ceilf(outside) : quantise(outside);
    recipe->spread += outside;
    recipe->hollow = made->variation & VARY_HOLLOW ? outside : 0;
    recipe->hard |= blocky && outside > 0;
    made->color = color_premultiply(painted == COAT_STROKE ? look->stroke_color : look->shadow_color);
  } else if (styled->fill_count == 1 || made->variation & VARY_COLOR) {
    made->color = color_premultiply(styled->fill[0]);
  } else {
    made->color = 0xffffffff;
    recipe->gradient_count = (uint8_t)styled->fill_count;
    memcpy(recipe->gradient, styled->fill, sizeof recipe->gradient);
  }
  recipe->own_colors = face->sheet && painted == COAT_FILL;
  if (painted != COAT_SHADOW) return;
  recipe->blur = quantise(clampf((float)look->shadow_blur / 2 * texels, 0, LARGEST_EFFECT));
  made->left = roundf((float)look->shadow_x * made->steps) * made->grid;
  made->top = roundf((float)look->shadow_y * made->steps) * made->grid;
}

const brush *brush_for(font *styled, typeface *face, coat painted, uint32_t variation, float scale) {
  brush *kept = &styled->brushes[painted];
  if (kept->strikes_version == strikes_version && kept->face_serial == face->serial && kept->variation == variation &&
      kept->scale == scale)
    return kept;
  brush made = {
      .strikes_version = strikes_version, .face_serial = face->serial, .variation = variation, .scale = scale};
  glyph_recipe recipe = {.face_serial = face->serial};
  fit(&made, &recipe, styled, face);
  add_look(&made, &recipe, styled, face, painted);
  made.strike = strike_find(face, &recipe);
  if (!made.strike) return NULL;
  *kept = made;
  return kept;
}

static uint32_t tint(uint32_t color) {
  if (color == 0xffffffff) return pen.record_color;
  uint32_t product = 0;
  for (int shift = 0; shift < 32; shift += 8)
    product |= ((color >> shift & 255) * (pen.record_color >> shift & 255) + 127) / 255 << shift;
  return product;
}

typedef float four_floats __attribute__((vector_size(16), aligned(4), may_alias));

// Gives back the records that were taken and not used, and transforms the others.
static void settle(record *first, const record *next, const record *end) {
  pen.layer->records.count -= (int32_t)(end - next);
  for (record *each = first; pen.transformed && each < next; each++) pen_transform(&pen, each);
}

brasa_status brush_paint(const brush *with, const glyph_row *row, uint32_t color) {
  strike *from = with->strike;
  const float texel = with->texel, grid = with->grid, steps = with->steps;
  const int phase_bits = from->recipe.phase_bits, phase_mask = (1 << phase_bits) - 1;
  const float fine_steps = steps * (float)(1 << phase_bits);
  const four_floats start = {row->x + with->left + (float)llrintf(row->left * steps) * grid,
                             row->y + with->top + (float)llrintf(row->baseline * steps) * grid};
  const int32_t letters = row->letters;
  color = tint(color);

  // Records are taken for all the glyphs that are left.
  record *first = NULL, *next = NULL, *end = NULL;
  uint32_t texture = 0;
  const placed_glyph *glyph = row->glyphs, *last = glyph + row->count;
  for (; glyph < last; glyph++) {
    if (glyph->letter >= letters) continue;
    long long across = llrintf(glyph->x * fine_steps);
    const glyph_cell *cell = strike_cell(from, glyph->id, (uint32_t)(across & phase_mask));
    if (!cell) break;
    if (__builtin_expect(cell->texture != texture || !next, 0)) {
      if (cell->texture == CELL_BLANK) continue;
      if (next) settle(first, next, end);
      texture = cell->texture;
      first = next = layer_append(pen.layer, pen.key | with->key | texture, color == 0xffffffff ? 0 : NEEDS_TINT,
                                  (int32_t)(last - glyph));
      if (!next) return 0;
      end = next + (last - glyph);
    }
    four_floats origin = start;
    origin[0] += (float)(across >> phase_bits) * grid;
    if (__builtin_expect(glyph->y != 0, 0)) origin[1] += (float)llrintf(glyph->y * steps) * grid;
    *(four_floats *)next = origin + *(const four_floats *)cell * texel;
    next->axes[2] = 0;
    next->axes[3] = cell->height * texel;
    memcpy(next->texels, cell->texels, sizeof next->texels);
    next->color = color;
    next++->form = 0;
  }
  if (next) settle(first, next, end);
  return glyph == last;
}
