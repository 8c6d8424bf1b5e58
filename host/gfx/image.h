// Images, as the subsystems that draw them see them.
#pragma once

#include <math.h>
#include <string.h>

#include "core/pool.h"
#include "gfx/pen.h"
#include "gfx/textures.h"

typedef struct {
  // What drawing reads.
  uint32_t key; // its texture and filter
  uint32_t form;
  uint16_t texels[4];
  float left, top, quad_width, quad_height; // where the texels lie in the image, which may have been trimmed
  float pivot_x, pivot_y;                   // the point that lies at an entity's position
  float width, height;

  brasa_image whole; // the image that owns the pixels: itself, unless it is a region
  brasa_image next;  // its regions follow a whole image in this list
  brasa_cut cut;     // in the pixels of `whole`

  uint16_t copy; // a texture that holds only its texels, once a shader has sampled it

  // Set only in a whole image.
  texture_spot spot;
  brasa_filter filter;
  brasa_color transparent;
  bool canvas;
  uint64_t changed; // layers_serial when a canvas last changed: no batch up to that one still reads it
} image;

extern pool images;

// Makes the image of a canvas, which takes over the spot. Each texel is `scale` game pixels.
brasa_image image_add_canvas(texture_spot spot, double scale);

// Whether it is a canvas or a region of one.
bool image_is_canvas(const image *tested);

// Whether it is stored upright and untrimmed.
bool image_is_plain(const image *tested);

// A texture that holds the image and nothing else, for a shader's sampler. Returns 0 after a failure.
uint16_t image_own_texture(image *sampled);

// Appends an image with its point `ox, oy` at `x, y`.
static inline brasa_status image_draw(const pen_state *with, const image *drawn, float x, float y, float angle,
                                      float sx, float sy, float ox, float oy) {
  record *quad = layer_append(with->layer, with->key | drawn->key, with->needs, 1);
  if (!quad) return 0;
  float left = (drawn->left - ox) * sx, top = (drawn->top - oy) * sy;
  float width = drawn->quad_width * sx, height = drawn->quad_height * sy;
  if (angle == 0) {
    *quad = (record){x + left, y + top, {width, 0, 0, height}, {0}, with->record_color, drawn->form};
  } else {
    float cosine = cosf(angle), sine = sinf(angle);
    *quad = (record){x + left * cosine - top * sine,
                     y + left * sine + top * cosine,
                     {width * cosine, width * sine, -height * sine, height * cosine},
                     {0},
                     with->record_color,
                     drawn->form};
  }
  memcpy(quad->texels, drawn->texels, sizeof quad->texels);
  pen_transform(with, quad);
  return BRASA_OK;
}
