// Ground is a row of heights made solid: a collision grid of sloped columns, which bodies meet as they meet tiles.
#pragma once

#include "brasa/entities.h"

enum { BRASA_GROUND_COLUMN_LIMIT = 1048576 };

/// Solid ground in a world.
BRASA_HANDLE(brasa_ground);

/// Makes ground whose surface joins `heights`, which lie `step` apart from `x` on and count upward from `y`. It ends
/// `depth` below the lowest of them. Its contacts carry `owner`.
BRASA_API brasa_ground brasa_ground_create(brasa_world world, const double *heights, int32_t heights_count, double step,
                                           double depth, double x, double y, uint32_t owner);

/// Puts it somewhere else.
BRASA_API brasa_status brasa_ground_place(brasa_ground self, double x, double y);

/// Takes it out of its world and frees it.
BRASA_API brasa_status brasa_ground_destroy(brasa_ground self);
