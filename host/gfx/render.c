#include "gfx/render.h"

#include <epoxy/gl.h>
#include <math.h>

#include "core/error.h"
#include "core/lifetime.h"
#include "core/numbers.h"
#include "gfx/batches.h"
#include "gfx/pen.h"
#include "gfx/target.h"
#include "platform/window.h"

static struct {
  bool visible; // its target is a real one
  window_layout layout;
  int64_t draw_calls, records;
} frame = {.layout.scale = 1};

typedef struct {
  double zoom;
  bool turned;
  double lag[BRASA_LAYER_HUD][2]; // 1 minus each layer's parallax
} pass_state;

static pass_state pass = {.zoom = 1};

static device_box picture_box(void) {
  const window_layout *layout = &frame.layout;
  return (device_box){layout->x, layout->y, layout->x + layout->width, layout->y + layout->height};
}

static void clear(device_box box, brasa_color color) {
  uint32_t parts = color_premultiply(color);
  batches_scissor(box, frame.layout.surface_height);
  glClearColor((float)(parts & 255) / 255, (float)(parts >> 8 & 255) / 255, (float)(parts >> 16 & 255) / 255,
               (float)(parts >> 24) / 255);
  glClear(GL_COLOR_BUFFER_BIT);
}

static void end_game(void) {
  brasa_render_discard();
  frame.visible = false;
  frame.layout.scale = 1;
}

brasa_status brasa_render_begin(brasa_target target, brasa_color background, int32_t width, int32_t height) {
  lifetime_on_end_game(end_game);
  frame.visible = false;
  frame.draw_calls = frame.records = 0;
  if (target != BRASA_TARGET_NONE && !window_open()) return 0;
  bool picture = target == BRASA_TARGET_PICTURE;
  frame.layout = picture ? (window_layout){width, height, 0, 0, width, height, 1} : window_current_layout();
  if (target == BRASA_TARGET_NONE) return BRASA_OK;

  const window_layout *layout = &frame.layout;
  if (!picture && !brasa_window_is_headless())
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
  else if (!target_bind(layout->surface_width, layout->surface_height))
    return 0;
  frame.visible = true;
  glViewport(0, 0, layout->surface_width, layout->surface_height);
  glEnable(GL_BLEND);
  glEnable(GL_SCISSOR_TEST);
  if (layout->width < layout->surface_width || layout->height < layout->surface_height)
    clear((device_box){0, 0, layout->surface_width, layout->surface_height}, 0xff000000);
  clear(picture_box(), background);
  return BRASA_OK;
}

void brasa_render_expect_camera(double zoom, double angle) {
  pass.zoom = zoom;
  pass.turned = angle != 0;
}

bool render_is_turned(void) { return pass.turned && pen.layer < &layers[BRASA_LAYER_HUD]; }

double render_window_scale(void) { return frame.layout.scale; }

double render_pixel_scale(void) {
  double scale = frame.layout.scale * (pen.layer < &layers[BRASA_LAYER_HUD] ? pass.zoom : 1);
  if (!pen.transformed) return scale;
  return scale * sqrt(fabs((double)pen.matrix[0] * pen.matrix[3] - (double)pen.matrix[1] * pen.matrix[2]));
}

void brasa_render_parallax(brasa_layer moved, double x, double y) {
  if (moved >= BRASA_LAYER_HUD) return;
  pass.lag[moved][0] = 1 - x;
  pass.lag[moved][1] = 1 - y;
}

// The view that shows the point `x, y` in the middle of a rectangle of the game's screen.
static layer_view view_of(double x, double y, double zoom, double angle, clip_box area) {
  const window_layout *layout = &frame.layout;
  double cosine = cos(angle), sine = sin(angle), scale = zoom * layout->scale;
  double half_width = (area.right - area.left) / 2, half_height = (area.bottom - area.top) / 2;
  double reach_x = (fabs(cosine) * half_width + fabs(sine) * half_height) / zoom;
  double reach_y = (fabs(sine) * half_width + fabs(cosine) * half_height) / zoom;
  return (layer_view){
      .matrix = {cosine * scale, -sine * scale, sine * scale, cosine * scale},
      .centre_x = x,
      .centre_y = y,
      .device_centre_x = layout->x + (area.left + half_width) * layout->scale,
      .device_centre_y = layout->y + (area.top + half_height) * layout->scale,
      .left = x - reach_x,
      .top = y - reach_y,
      .right = x + reach_x,
      .bottom = y + reach_y,
      .surface_width = layout->surface_width,
      .surface_height = layout->surface_height,
  };
}

static device_box device_box_of(clip_box area) {
  const window_layout *layout = &frame.layout;
  return (device_box){layout->x + (int)clamp(round(area.left * layout->scale), 0, layout->width),
                      layout->y + (int)clamp(round(area.top * layout->scale), 0, layout->height),
                      layout->x + (int)clamp(round(area.right * layout->scale), 0, layout->width),
                      layout->y + (int)clamp(round(area.bottom * layout->scale), 0, layout->height)};
}

static brasa_status render_layer(layer *drawn, double x, double y, double zoom, double angle, clip_box area) {
  frame.records += drawn->records.count;
  frame.draw_calls += drawn->batches.count;
  if (drawn->batches.count == 0 || !frame.visible) return BRASA_OK;
  layer_view view = view_of(x, y, zoom, angle, area);
  return batches_render(drawn, &view, device_box_of(area));
}

brasa_status brasa_render_world(double x, double y, double zoom, double angle, double left, double top, double width,
                                double height, brasa_color background) {
  if (!(zoom > 0)) return fail("the zoom must be above 0, not %g", zoom);
  clip_box area = {left, top, left + width, top + height};
  if (frame.visible && background >> 24) clear(device_box_of(area), background);
  for (int i = 0; i < BRASA_LAYER_HUD; i++) {
    // Layers of any parallax agree where the camera starts, with the world's 0, 0 at the top left.
    double layer_x = x - (x - width / 2) * pass.lag[i][0], layer_y = y - (y - height / 2) * pass.lag[i][1];
    if (!render_layer(&layers[i], layer_x, layer_y, zoom, angle, area)) return 0;
  }
  return BRASA_OK;
}

brasa_status brasa_render_screen(void) {
  clip_box area = {0, 0, frame.layout.width / frame.layout.scale, frame.layout.height / frame.layout.scale};
  brasa_status status = BRASA_OK;
  for (int i = BRASA_LAYER_HUD; status && i < BRASA_LAYER_COUNT; i++)
    status = render_layer(&layers[i], area.right / 2, area.bottom / 2, 1, 0, area);
  brasa_render_discard();
  return status;
}

void brasa_render_discard(void) {
  layers_empty();
  brasa_render_reset_pen(BRASA_LAYER_WORLD);
  pass = (pass_state){.zoom = 1};
}

void brasa_render_statistics(int32_t *draw_calls, int32_t *records) {
  *draw_calls = (int32_t)clamp((double)frame.draw_calls, 0, INT32_MAX);
  *records = (int32_t)clamp((double)frame.records, 0, INT32_MAX);
}
