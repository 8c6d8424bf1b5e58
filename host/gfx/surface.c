#include "gfx/surface.h"

#include "gfx/pixels.h"
#include "gfx/textures.h"

surface_state surface = {.layout.scale = 1};

void surface_use(surface_state next) {
  surface = next;
  if (!next.visible) return;
  glBindFramebuffer(GL_FRAMEBUFFER, next.framebuffer);
  glViewport(0, 0, next.layout.surface_width, next.layout.surface_height);
  glEnable(GL_SCISSOR_TEST);
}

surface_state surface_of_texture(uint16_t texture, double scale) {
  texture_spot all = textures_whole(texture);
  return (surface_state){.layout = {all.width, all.height, 0, 0, all.width, all.height, scale},
                         .framebuffer = textures_framebuffer(texture),
                         .visible = true,
                         .top_down = true,
                         .hdr = textures_is_hdr(texture)};
}

device_box surface_picture(void) {
  const window_layout *layout = &surface.layout;
  return (device_box){layout->x, layout->y, layout->x + layout->width, layout->y + layout->height};
}

// OpenGL's number for the boundary that lies `y` pixels from the top.
static int row(const surface_state *of, int y) { return of->top_down ? y : of->layout.surface_height - y; }

void surface_scissor(device_box box) {
  glScissor(box.left, row(&surface, surface.top_down ? box.top : box.bottom),
            box.right > box.left ? box.right - box.left : 0, box.bottom > box.top ? box.bottom - box.top : 0);
}

void surface_clear(device_box box, brasa_color color) {
  uint32_t parts = color_premultiply(color);
  surface_scissor(box);
  glClearColor((float)(parts & 255) / 255, (float)(parts >> 8 & 255) / 255, (float)(parts >> 16 & 255) / 255,
               (float)(parts >> 24) / 255);
  glClear(GL_COLOR_BUFFER_BIT);
}

void surface_copy(const surface_state *from, device_box source, device_box target) {
  surface_scissor(target);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
  glBlitFramebuffer(source.left, row(from, source.top), source.right, row(from, source.bottom), target.left,
                    row(&surface, target.top), target.right, row(&surface, target.bottom), GL_COLOR_BUFFER_BIT,
                    GL_NEAREST);
}
