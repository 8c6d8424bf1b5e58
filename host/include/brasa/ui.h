// What widgets need of the host: boxes that are sharp at any scale, and the size of the desktop's own points.
#pragma once

#include "brasa/core.h"

/// Fills a rounded box, or with a `border` above 0 outlines it inside its edge, at least one device pixel thick. It
/// lies on whole device pixels and never overlaps itself, so a see-through colour stays even.
BRASA_API brasa_status brasa_ui_box(float x, float y, float w, float h, float radius, float border);

/// Game pixels for each of the system's points, in which the desktop's own text is measured.
BRASA_API double brasa_ui_point_size(void);
