// The offscreen surface that pictures and headless frames are rendered to.
#pragma once

#include "brasa/core.h"

// Makes it the surface that OpenGL draws to, at this size.
brasa_status target_bind(int width, int height);
