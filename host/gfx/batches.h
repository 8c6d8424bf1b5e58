// Renders one layer's batches with OpenGL.
#pragma once

#include "gfx/layers.h"

// Renders a layer, with one draw call for each batch.
brasa_status batches_render(layer *drawn, const layer_view *view);

// Lets the last frame's records go.
void batches_begin_frame(void);
