// The surface is what OpenGL draws to: the window, the offscreen picture, or a canvas.
#pragma once

#include <epoxy/gl.h>

#include "gfx/layers.h"
#include "platform/window.h"

typedef struct {
  window_layout layout;
  GLuint framebuffer;
  bool visible;  // otherwise nothing reaches OpenGL
  bool top_down; // its first row is its top one, as in every texture
  bool hdr;
} surface_state;

extern surface_state surface;

// Makes `next` the surface.
void surface_use(surface_state next);

// The surface that is the whole of a texture, with `scale` of its pixels for each of the game's.
surface_state surface_of_texture(uint16_t texture, double scale);

// Where the game's picture lies on the surface.
device_box surface_picture(void);

// Lets OpenGL draw only inside `box`.
void surface_scissor(device_box box);

void surface_clear(device_box box, brasa_color color);

// Copies a box of another surface to a box of the same size of this one.
void surface_copy(const surface_state *from, device_box source, device_box target);
