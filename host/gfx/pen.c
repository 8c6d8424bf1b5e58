#include "gfx/pen.h"

#include <math.h>

#include "brasa/render.h"
#include "core/error.h"
#include "core/numbers.h"
#include "gfx/materials.h"

#define FRESH_PEN                                                                                                      \
  {                                                                                                                    \
    .record_color = 0xffffffff, .layer = &layers[BRASA_LAYER_WORLD], .color = 0xffffffff, .line_width = 1,             \
    .matrix = {1, 0, 0, 1},                                                                                            \
  }

pen_state pen = FRESH_PEN;
static pen_state saved[BRASA_PUSH_LIMIT];
static int depth, stack_floor;

void brasa_render_reset_pen(brasa_layer start) {
  pen = (pen_state)FRESH_PEN;
  depth = stack_floor;
  brasa_gfx_layer(start);
}

void brasa_gfx_layer(brasa_layer chosen) { pen.layer = &layers[chosen]; }

static uint32_t to_byte(float part) { return (uint32_t)(int32_t)(clampf(part, 0, 1) * 255 + 0.5F); }

void brasa_gfx_color(float r, float g, float b, float a) {
  pen_set_color(&pen, to_byte(r) | to_byte(g) << 8 | to_byte(b) << 16 | to_byte(a) << 24);
}

void brasa_gfx_blend(brasa_blend mode) { pen_set_paint(&pen, pen.color, mode); }

void brasa_gfx_line_width(float width) { pen.line_width = clampf(width, 0, 1e9F); }

brasa_status brasa_gfx_push(void) {
  if (depth == BRASA_PUSH_LIMIT) return fail("gfx.push is nested %d deep: is a gfx.pop missing?", BRASA_PUSH_LIMIT);
  saved[depth++] = pen;
  return BRASA_OK;
}

brasa_status brasa_gfx_pop(void) {
  if (depth == stack_floor) return fail("gfx.pop has no gfx.push to undo");
  pen = saved[--depth];
  return !pen.shader || materials_refresh_pen();
}

brasa_status pen_set_aside(int *old_floor) {
  if (!brasa_gfx_push()) return 0;
  *old_floor = stack_floor;
  stack_floor = depth;
  brasa_render_reset_pen(BRASA_LAYER_WORLD);
  return BRASA_OK;
}

brasa_status pen_take_back(int old_floor) {
  depth = stack_floor;
  stack_floor = old_floor;
  return brasa_gfx_pop();
}

void brasa_gfx_translate(float x, float y) {
  pen_transform_point(&pen, &x, &y);
  pen.offset_x = x;
  pen.offset_y = y;
  pen.transformed = true;
}

static void set_axes(float axes[4]) {
  pen_transform_vector(&pen, axes);
  pen_transform_vector(&pen, axes + 2);
  for (int i = 0; i < 4; i++) pen.matrix[i] = axes[i];
  pen.transformed = true;
}

void brasa_gfx_rotate(float angle) { set_axes((float[]){cosf(angle), sinf(angle), -sinf(angle), cosf(angle)}); }

void brasa_gfx_scale(float sx, float sy) { set_axes((float[]){sx, 0, 0, sy}); }

static void set_clip(uint32_t clip) {
  pen.clip = clip;
  pen_set_paint(&pen, pen.color, pen.blend);
}

void brasa_gfx_unclip(void) { set_clip(depth > stack_floor ? saved[depth - 1].clip : 0); }

brasa_status brasa_gfx_clip(double x, double y, double w, double h) {
  clip_box box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
  for (int corner = 0; corner < 4; corner++) {
    float corner_x = (float)(corner & 1 ? x + fmax(w, 0) : x), corner_y = (float)(corner & 2 ? y + fmax(h, 0) : y);
    pen_transform_point(&pen, &corner_x, &corner_y);
    box = (clip_box){fmin(box.left, corner_x), fmin(box.top, corner_y), fmax(box.right, corner_x),
                     fmax(box.bottom, corner_y)};
  }
  const clip_box *outer = depth > stack_floor ? layers_clip(saved[depth - 1].clip) : NULL;
  if (outer) {
    box.left = fmax(box.left, outer->left);
    box.top = fmax(box.top, outer->top);
    box.right = fmax(box.left, fmin(box.right, outer->right));
    box.bottom = fmax(box.top, fmin(box.bottom, outer->bottom));
  }
  uint32_t clip = layers_add_clip(box);
  if (clip) set_clip(clip);
  return clip != 0;
}
