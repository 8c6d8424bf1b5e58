#include "text/picture.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/numbers.h"
#include "text/outlines.h"
#include "text/sheet.h"

static const float SLANT = 0.2F, FAINTEST = 0.5F / 255;

static brasa_status spread(mask *shape, float distance, bool hard) {
  if (distance > FAINTEST && !mask_spread(shape, distance)) return 0;
  if (hard) mask_harden(shape);
  return BRASA_OK;
}

static brasa_status shape_of(typeface *face, const glyph_recipe *recipe, uint32_t glyph, int phase, mask *shape) {
  int columns = 1 << recipe->phase_bits;
  if (!(face->sheet ? sheet_rasterise(face->sheet, glyph, shape)
                    : outlines_rasterise(face, glyph, recipe->size, columns, recipe->hinted, shape)))
    return 0;
  if (shape->width == 0) return BRASA_OK;
  if (recipe->widening && !mask_widen(shape, recipe->widening)) return 0;
  int margin = (int)ceilf(recipe->spread) + mask_blur_reach(recipe->blur) + 1;
  if (!mask_resample(shape, columns, (float)phase / (float)columns, recipe->slanted ? SLANT : 0, margin)) return 0;
  if (recipe->hard) mask_harden(shape);
  mask inner = {0};
  brasa_status status = recipe->hollow == 0 ||
                        (mask_copy(shape, &inner) && spread(&inner, recipe->spread - recipe->hollow, recipe->hard));
  status = status && spread(shape, recipe->spread, recipe->hard);
  if (status && inner.cover) mask_subtract(shape, &inner);
  free(inner.cover);
  if (!status) return 0;
  return recipe->blur == 0 || mask_blur(shape, recipe->blur);
}

// The part of a mask that shows, in its own pixels.
static mask visible_part(const mask *shape, int border) {
  int left = shape->width, top = shape->height, right = 0, bottom = 0;
  for (int y = 0; y < shape->height; y++) {
    const float *row = shape->cover + y * shape->width;
    int first = 0, end = shape->width;
    while (first < end && row[first] < FAINTEST) first++;
    if (first == end) continue;
    while (end > right && row[end - 1] < FAINTEST) end--;
    if (first < left) left = first;
    if (y < top) top = y;
    right = end;
    bottom = y + 1;
  }
  if (right == 0) return (mask){0};
  return (mask){left - border, top - border, right - left + 2 * border, bottom - top + 2 * border, NULL};
}

// The gradient's premultiplied parts, from 0 to 255, at a row. It runs from the top of capitals to the baseline.
static void gradient_at(const typeface *face, const glyph_recipe *recipe, int y, float parts[4]) {
  int last = recipe->gradient_count - 1;
  for (int i = 0; i < 4; i++) parts[i] = 255;
  if (last < 1) return;
  float place = clampf(1 + ((float)y + 0.5F) / (face->cap_height * recipe->size), 0, 1) * (float)last;
  int stop = (int)place < last ? (int)place : last - 1;
  uint32_t upper = color_premultiply(recipe->gradient[stop]), lower = color_premultiply(recipe->gradient[stop + 1]);
  for (int i = 0; i < 4; i++) {
    float from = (float)(upper >> i * 8 & 255), to = (float)(lower >> i * 8 & 255);
    parts[i] = from + (to - from) * (place - (float)stop);
  }
}

static brasa_status paint(const typeface *face, const glyph_recipe *recipe, uint32_t glyph, const mask *shape,
                          glyph_picture *made) {
  mask part = visible_part(shape, recipe->bordered);
  if (part.width == 0) return BRASA_OK;
  uint8_t *pixel = calloc((size_t)part.width * (size_t)part.height, 4);
  if (!pixel) return fail("out of memory");
  *made = (glyph_picture){{pixel, part.width, part.height}, shape->left + part.left, shape->top + part.top};
  for (int y = 0; y < part.height; y++) {
    float parts[4];
    gradient_at(face, recipe, made->top + y, parts);
    for (int x = 0; x < part.width; x++, pixel += 4) {
      int column = part.left + x, row = part.top + y;
      bool inside = column >= 0 && row >= 0 && column < shape->width && row < shape->height;
      float cover = inside ? clampf(shape->cover[row * shape->width + column], 0, 1) / 255 : 0;
      if (cover == 0) continue;
      uint32_t own = recipe->own_colors ? sheet_color(face->sheet, glyph, made->left + x, made->top + y) : 0xffffffff;
      for (int i = 0; i < 4; i++) pixel[i] = (uint8_t)(parts[i] * cover * (float)(own >> i * 8 & 255) + 0.5F);
    }
  }
  return BRASA_OK;
}

brasa_status picture_make(typeface *face, const glyph_recipe *recipe, uint32_t glyph, int phase, glyph_picture *made) {
  mask shape = {0};
  *made = (glyph_picture){0};
  brasa_status status = shape_of(face, recipe, glyph, phase, &shape) && paint(face, recipe, glyph, &shape, made);
  free(shape.cover);
  return status;
}
