#include "gfx/render.h"

#include <epoxy/gl.h>
#include <math.h>

#include "core/error.h"
#include "core/lifetime.h"
#include "core/numbers.h"
#include "gfx/batches.h"
#include "gfx/canvas.h"
#include "gfx/pen.h"
#include "gfx/target.h"
#include "gfx/textures.h"

static struct {
  surface_state surface; // its own, while the world is diverted
  brasa_color background;
  bool blank; // it shows only its background
  double time;
  int64_t draw_calls, records;
} frame = {.surface.layout.scale = 1};

typedef struct {
  double zoom;
  bool turned;
  double lag[BRASA_LAYER_HUD][2]; // 1 minus each layer's parallax
} pass_state;

static pass_state pass = {.zoom = 1};

static void end_game(void) {
  brasa_render_discard();
  frame.time = 0;
  frame.surface = surface = (surface_state){.layout.scale = 1};
}

brasa_status brasa_render_begin(brasa_target target, brasa_color background, int32_t width, int32_t height) {
  lifetime_on_end_game(end_game);
  canvas_abandon();
  textures_trim();
  batches_begin_frame();
  frame.surface.visible = surface.visible = false;
  frame.draw_calls = frame.records = 0;
  if (target != BRASA_TARGET_NONE && !window_open()) return 0;
  bool picture = target == BRASA_TARGET_PICTURE;
  window_layout layout = picture ? (window_layout){width, height, 0, 0, width, height, 1} : window_current_layout();
  surface_state next = {.layout = layout, .visible = target != BRASA_TARGET_NONE};
  if (next.visible && (picture || brasa_window_is_headless())) {
    next.framebuffer = target_framebuffer(layout.surface_width, layout.surface_height);
    if (!next.framebuffer) return 0;
  }
  surface_use(frame.surface = next);
  if (!next.visible) return BRASA_OK;
  if (layout.width < layout.surface_width || layout.height < layout.surface_height)
    surface_clear((device_box){0, 0, layout.surface_width, layout.surface_height}, 0xff000000);
  surface_clear(surface_picture(), background);
  frame.background = background;
  frame.blank = true;
  return BRASA_OK;
}

bool brasa_render_picture(int32_t *width, int32_t *height, double *scale) {
  *width = frame.surface.layout.width;
  *height = frame.surface.layout.height;
  *scale = frame.surface.layout.scale;
  return frame.surface.visible;
}

static brasa_status check_no_canvas(void) {
  return !canvas_is_open() || fail("the drawing into a canvas has not ended: its function must not yield");
}

brasa_status brasa_render_divert(brasa_image canvas) {
  surface_state next;
  if (!check_no_canvas() || !canvas_surface(canvas, &next)) return 0;
  surface_state own = surface;
  device_box shown = surface_picture();
  next.layout.scale = own.layout.scale;
  surface_use(next);
  if (frame.blank)
    surface_clear(surface_picture(), frame.background);
  else
    surface_copy(&own, shown, surface_picture());
  return BRASA_OK;
}

void brasa_render_undivert(void) { surface_use(frame.surface); }

void brasa_render_set_time(double seconds) { frame.time = seconds; }

double brasa_render_time(void) { return frame.time; }

void brasa_render_expect_camera(double zoom, double angle) {
  pass.zoom = zoom;
  pass.turned = angle != 0;
}

static bool is_in_world(void) { return pen.layer < &layers[BRASA_LAYER_HUD] && !canvas_is_open(); }

bool render_is_turned(void) { return pass.turned && is_in_world(); }

double render_window_scale(void) { return surface.layout.scale; }

double render_pixel_scale(void) {
  double scale = surface.layout.scale * (is_in_world() ? pass.zoom : 1);
  if (!pen.transformed) return scale;
  return scale * sqrt(fabs((double)pen.matrix[0] * pen.matrix[3] - (double)pen.matrix[1] * pen.matrix[2]));
}

void brasa_render_parallax(brasa_layer moved, double x, double y) {
  if (moved >= BRASA_LAYER_HUD) return;
  pass.lag[moved][0] = 1 - x;
  pass.lag[moved][1] = 1 - y;
}

static device_box device_box_of(clip_box area) {
  const window_layout *layout = &surface.layout;
  return (device_box){layout->x + (int)clamp(round(area.left * layout->scale), 0, layout->width),
                      layout->y + (int)clamp(round(area.top * layout->scale), 0, layout->height),
                      layout->x + (int)clamp(round(area.right * layout->scale), 0, layout->width),
                      layout->y + (int)clamp(round(area.bottom * layout->scale), 0, layout->height)};
}

// The view that shows the point `x, y` in the middle of a rectangle of the game's screen.
static layer_view view_of(double x, double y, double zoom, double angle, clip_box area) {
  const window_layout *layout = &surface.layout;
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
      .bounds = device_box_of(area),
  };
}

static brasa_status render_layer(layer *drawn, double x, double y, double zoom, double angle, clip_box area) {
  frame.records += drawn->records.count;
  frame.draw_calls += drawn->batches.count;
  if (drawn->batches.count == 0 || !surface.visible) return BRASA_OK;
  layer_view view = view_of(x, y, zoom, angle, area);
  frame.blank = frame.blank && surface.top_down; // only a canvas is stored that way
  return batches_render(drawn, &view);
}

brasa_status brasa_render_world(double x, double y, double zoom, double angle, double left, double top, double width,
                                double height, brasa_color background) {
  if (!(zoom > 0)) return fail("the zoom must be above 0, not %g", zoom);
  clip_box area = {left, top, left + width, top + height};
  if (!check_no_canvas()) return 0;
  if (surface.visible && background >> 24) {
    surface_clear(device_box_of(area), background);
    frame.blank = false;
  }
  for (int i = 0; i < BRASA_LAYER_HUD; i++) {
    // Layers of any parallax agree where the camera starts, with the world's 0, 0 at the top left.
    double layer_x = x - (x - width / 2) * pass.lag[i][0], layer_y = y - (y - height / 2) * pass.lag[i][1];
    if (!render_layer(&layers[i], layer_x, layer_y, zoom, angle, area)) return 0;
  }
  return BRASA_OK;
}

brasa_status render_flat(brasa_layer first) {
  clip_box area = {0, 0, surface.layout.width / surface.layout.scale, surface.layout.height / surface.layout.scale};
  brasa_status status = BRASA_OK;
  for (int i = (int)first; status && i < BRASA_LAYER_COUNT; i++)
    status = render_layer(&layers[i], area.right / 2, area.bottom / 2, 1, 0, area);
  return status;
}

brasa_status brasa_render_screen(void) {
  brasa_status status = check_no_canvas() && render_flat(BRASA_LAYER_HUD);
  brasa_render_discard();
  return status;
}

void brasa_render_flush(void) {
  if (frame.surface.visible) glFlush();
}

void brasa_render_discard(void) {
  canvas_abandon();
  if (surface.top_down) brasa_render_undivert();
  layers_empty();
  brasa_render_reset_pen(BRASA_LAYER_WORLD);
  pass = (pass_state){.zoom = 1};
}

void brasa_render_statistics(int32_t *draw_calls, int32_t *records) {
  *draw_calls = (int32_t)clamp((double)frame.draw_calls, 0, INT32_MAX);
  *records = (int32_t)clamp((double)frame.records, 0, INT32_MAX);
}
