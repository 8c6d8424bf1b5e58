// Rectangles, circles and lines, each of which is one solid record.
#include <math.h>

#include "core/numbers.h"
#include "gfx/pen.h"

// The record is written in place: copying one from the stack would wait for each of its stores.
static inline brasa_status append_solid(float x, float y, float top_x, float top_y, float side_x, float side_y,
                                        uint32_t form, uint16_t hole) {
  record *quad = layer_append(pen.layer, pen.key, pen.needs | (form & FORM_ROUND ? NEEDS_ROUND : 0), 1);
  if (!quad) return 0;
  *quad = (record){x, y, {top_x, top_y, side_x, side_y}, {hole}, pen.record_color, form | FORM_SOLID};
  pen_transform(&pen, quad);
  return BRASA_OK;
}

brasa_status brasa_gfx_rect(float x, float y, float w, float h) { return append_solid(x, y, w, 0, 0, h, 0, 0); }

brasa_status brasa_gfx_rect_outline(float x, float y, float w, float h) {
  float width = pen.line_width, left = fminf(x, x + w), top = fminf(y, y + h);
  w = fabsf(w);
  h = fabsf(h);
  if (w <= 2 * width || h <= 2 * width) return brasa_gfx_rect(left, top, w, h);
  return brasa_gfx_rect(left, top, w, width) && brasa_gfx_rect(left, top + h - width, w, width) &&
         brasa_gfx_rect(left, top + width, width, h - 2 * width) &&
         brasa_gfx_rect(left + w - width, top + width, width, h - 2 * width);
}

static inline brasa_status append_ring(float x, float y, float r, uint16_t hole) {
  if (!(r > 0)) return BRASA_OK;
  return append_solid(x - r, y - r, 2 * r, 0, 0, 2 * r, FORM_ROUND, hole);
}

brasa_status brasa_gfx_circle(float x, float y, float r) { return append_ring(x, y, r, 0); }

brasa_status brasa_gfx_circle_outline(float x, float y, float r) {
  return append_ring(x, y, r, (uint16_t)(clampf(1 - pen.line_width / r, 0, 1) * UINT16_MAX));
}

brasa_status brasa_gfx_line(float x1, float y1, float x2, float y2) {
  float along_x = x2 - x1, along_y = y2 - y1, length = sqrtf(along_x * along_x + along_y * along_y);
  if (!(length > 0)) return BRASA_OK;
  float stretch = pen.line_width / length, across_x = -along_y * stretch, across_y = along_x * stretch;
  return append_solid(x1 - across_x / 2, y1 - across_y / 2, along_x, along_y, across_x, across_y, 0, 0);
}
