// What a collision does to the velocities and flags of both sides, and reporting it.
#pragma once

#include "physics/obstacles.h"

// A body under gravity stands on slopes that rise by up to this much for each pixel across. Steeper ones are walls.
static const double STEEPEST_FLOOR = 2;

static inline bool is_wall(double nx, double ny) { return fabs(nx) > fabs(ny) * (STEEPEST_FLOOR + SKIN); }

// The acceleration of a body, downward.
static inline double gravity_on(const space *in, const body *self) { return in->gravity * self->gravity_scale; }

// 1 if a body's floor is below it, and -1 if it falls upward.
static inline double down_for(const space *in, const body *self) { return gravity_on(in, self) < 0 ? -1 : 1; }

// The side of a body that faces its floor.
static inline uint8_t underside_of(const space *in, const body *self) {
  return gravity_on(in, self) < 0 ? BRASA_SIDE_CEILING : BRASA_SIDE_FLOOR;
}

// Whether a body can stand on a surface with this normal.
static inline bool is_floor_for(const space *in, const body *self, double nx, double ny) {
  return !is_wall(nx, ny) && ny * down_for(in, self) < 0;
}

static inline bool stands_on(box rider, box floor, double down) {
  return fabs((floor.y - rider.y) * down - rider.half_height - floor.half_height) <= SKIN &&
         fabs(floor.x - rider.x) < rider.half_width + floor.half_width - SKIN;
}

static inline box at_start(const body *self) {
  return (box){self->start_x, self->start_y, self->shape.half_width, self->shape.half_height};
}

// The dynamic body in `slot` has met an obstacle whose normal is `nx, ny`. Gives whether it bounced.
bool respond(space *in, int32_t slot, const obstacle *found, double nx, double ny);
