// Renders one layer's batches with OpenGL.
#pragma once

#include "gfx/layers.h"

// Device pixels, from the top left.
typedef struct {
  int left, top, right, bottom;
} device_box;

// Lets OpenGL draw only inside `box`.
void batches_scissor(device_box box, int surface_height);

// Renders a layer inside `bounds`, with one draw call for each batch.
brasa_status batches_render(layer *drawn, const layer_view *view, device_box bounds);
