#include <math.h>
#include <string.h>

#include "brasa/ui.h"
#include "core/lifetime.h"
#include "core/numbers.h"
#include "gfx/image.h"
#include "gfx/render.h"

// In device pixels. A thicker border has square corners.
enum { RADIUS_LIMIT = 128, THICKNESS_LIMIT = 16 };

// Pictures of a top-left corner, by thickness (0 when it is filled) and radius.
static brasa_image corners[THICKNESS_LIMIT + 1][RADIUS_LIMIT + 1];

static void forget_corners(void) { memset(corners, 0, sizeof corners); }

static brasa_image make_corner(int radius, int thickness) {
  static uint8_t bytes[RADIUS_LIMIT * RADIUS_LIMIT * 4];
  size_t size = (size_t)radius * radius * 4;
  memset(bytes, 255, size);
  for (int y = 0; y < radius; y++) {
    for (int x = 0; x < radius; x++) {
      double depth = radius - hypot(radius - x - 0.5, radius - y - 0.5) + 0.5;
      double cover = clamp(depth, 0, 1) - (thickness ? clamp(depth - thickness, 0, 1) : 0);
      bytes[(y * radius + x) * 4 + 3] = (uint8_t)lround(cover * 255);
    }
  }
  brasa_image corner = brasa_image_create(radius, radius);
  lifetime_on_end_game(forget_corners);
  return corner && brasa_image_fill(corner, 0, (const char *)bytes, size) &&
                 brasa_image_set_filter(corner, BRASA_FILTER_NEAREST)
             ? corner
             : 0;
}

static brasa_status draw_corners(float x, float y, float w, float h, int radius, int thickness, float pixel) {
  brasa_image *kept = &corners[thickness][radius];
  if (!*kept) *kept = make_corner(radius, thickness);
  const image *corner = *kept ? pool_get(&images, *kept) : NULL;
  return corner && image_draw(&pen, corner, x, y, 0, pixel, pixel, 0, 0) &&
         image_draw(&pen, corner, x + w, y, 0, -pixel, pixel, 0, 0) &&
         image_draw(&pen, corner, x, y + h, 0, pixel, -pixel, 0, 0) &&
         image_draw(&pen, corner, x + w, y + h, 0, -pixel, -pixel, 0, 0);
}

static brasa_status draw_part(float x, float y, float w, float h) {
  return w <= 0 || h <= 0 || brasa_gfx_rect(x, y, w, h);
}

brasa_status brasa_ui_box(float x, float y, float w, float h, float radius, float border) {
  float scale = (float)render_pixel_scale(), pixel = 1 / scale;
  float left = floorf(x * scale + 0.5F), top = floorf(y * scale + 0.5F);
  float width = floorf((x + w) * scale + 0.5F) - left, height = floorf((y + h) * scale + 0.5F) - top;
  if (!(width >= 1 && height >= 1)) return BRASA_OK;
  float half = floorf(fminf(width, height) / 2), thickness = border > 0 ? fmaxf(floorf(border * scale + 0.5F), 1) : 0;
  if (thickness > half) thickness = 0;
  float curve = clampf(fminf(floorf(radius * scale + 0.5F), half), 0, RADIUS_LIMIT);
  if (curve < thickness || thickness > THICKNESS_LIMIT) curve = 0;
  x = left * pixel;
  y = top * pixel;
  w = width * pixel;
  h = height * pixel;
  if (curve > 0 && !draw_corners(x, y, w, h, (int)curve, (int)thickness, pixel)) return 0;
  float inset = curve * pixel, across = (width - 2 * curve) * pixel, band = (thickness > 0 ? thickness : curve) * pixel;
  if (!draw_part(x + inset, y, across, band) || !draw_part(x + inset, y + h - band, across, band)) return 0;
  float start = y + fmaxf(inset, band), down = (height - 2 * fmaxf(curve, thickness)) * pixel;
  if (thickness == 0) return draw_part(x, start, w, down);
  return draw_part(x, start, band, down) && draw_part(x + w - band, start, band, down);
}
