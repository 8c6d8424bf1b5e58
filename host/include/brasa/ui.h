// What widgets need to know of the display to be sharp and of a readable size.
#pragma once

#include "brasa/core.h"

/// Device pixels for each unit of what is drawn now, with the current layer and transform.
BRASA_API double brasa_ui_pixel_scale(void);

/// Game pixels for each of the system's points, in which the desktop's own text is measured.
BRASA_API double brasa_ui_point_size(void);
