// Canvases, as a frame sees them.
#pragma once

#include "brasa/canvas.h"
#include "gfx/surface.h"

// The surface that is a canvas. Anything else is a failure.
brasa_status canvas_surface(brasa_image handle, surface_state *found);

// Whether a canvas is being drawn into.
bool canvas_is_open(void);

// Drops whatever is being drawn into canvases.
void canvas_abandon(void);
