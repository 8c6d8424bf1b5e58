// The pen is the drawing state that `push` saves and that each `draw` callback finds reset.
#pragma once

#include "gfx/layers.h"
#include "gfx/pixels.h"

typedef struct {
  // Derived from the fields below, in the form that records take.
  uint32_t record_color;
  uint32_t needs;
  batch_key key;

  layer *layer;
  brasa_color color;
  brasa_blend blend;
  uint32_t clip;
  float line_width;
  uint32_t font;             // a handle, or 0 for the default
  uint32_t shader, material; // a game's shader and its present values, or 0
  bool transformed;
  float matrix[4], offset_x, offset_y; // the transform: the images of the x and y axes, and of the origin
} pen_state;

extern pen_state pen;

// Saves the pen and its stack out of `pop`'s reach, and takes a fresh one.
brasa_status pen_set_aside(int *old_floor);

// Undoes pen_set_aside.
brasa_status pen_take_back(int old_floor);

// Sets the colour, and what is derived from it.
static inline void pen_set_color(pen_state *state, brasa_color color) {
  uint32_t premultiplied = color >> 24 == 255 ? color : color_premultiply(color);
  state->color = color;
  state->record_color = premultiplied & (state->blend == BRASA_BLEND_ADD ? 0x00ffffff : 0xffffffff);
  state->needs = state->record_color == 0xffffffff ? 0 : NEEDS_TINT;
}

// Sets the blend mode too.
static inline void pen_set_paint(pen_state *state, brasa_color color, brasa_blend blend) {
  state->blend = blend;
  pen_set_color(state, color);
  state->key = (batch_key)state->clip << KEY_CLIP_SHIFT | (batch_key)state->material << KEY_MATERIAL_SHIFT |
               (blend == BRASA_BLEND_MULTIPLY ? KEY_MULTIPLY : 0) | (blend == BRASA_BLEND_REPLACE ? KEY_REPLACE : 0);
}

static inline void pen_transform_vector(const pen_state *state, float *vector) {
  float x = vector[0], y = vector[1];
  vector[0] = state->matrix[0] * x + state->matrix[2] * y;
  vector[1] = state->matrix[1] * x + state->matrix[3] * y;
}

static inline void pen_transform_point(const pen_state *state, float *x, float *y) {
  float vector[] = {*x, *y};
  pen_transform_vector(state, vector);
  *x = vector[0] + state->offset_x;
  *y = vector[1] + state->offset_y;
}

// Applies the transform to a parallelogram that was just written.
static inline void pen_transform(const pen_state *state, record *quad) {
  if (!state->transformed) return;
  pen_transform_point(state, &quad->x, &quad->y);
  pen_transform_vector(state, quad->axes);
  pen_transform_vector(state, quad->axes + 2);
}
