// The pass being drawn, as other subsystems see it.
#pragma once

#include "brasa/render.h"

// Device pixels for each unit that the pen draws, through its transform, its layer's camera and the window's scale.
double render_pixel_scale(void);

// Device pixels for each of the game's.
double render_window_scale(void);

// Whether the pen's layer will be seen through a camera that is turned.
bool render_is_turned(void);

// Renders the layers from `first` on over the whole of the surface's picture, with no camera.
brasa_status render_flat(brasa_layer first);
