// Recent layouts, so that a text which is measured and drawn in every frame is shaped once.
#pragma once

#include "text/layout.h"

// The layout of a passage, wrapped at its font's own width unless `wrap` is finite. It lasts until the next call. NULL
// is a failure.
const text_layout *layouts_find(const passage *text, float wrap);
