// The offscreen surface that pictures and headless frames are rendered to.
#pragma once

#include "brasa/core.h"

// Its framebuffer, at this size. Returns 0 after a failure.
uint32_t target_framebuffer(int width, int height);
