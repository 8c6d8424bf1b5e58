#include "physics/movers.h"
#include "physics/travel.h"

// How a body lies in the solids that it overlaps.
typedef struct {
  journey *trip;
  bool overlaps_tiles;
  impact way_out; // of the deepest that does not hold its centre
} embedding;

static void weigh_overlap(const obstacle *found, void *context) {
  embedding *state = context;
  journey *trip = state->trip;
  body *self = &bodies[trip->slot];
  impact at;
  if (found->one_way || obstacle_dynamic(found) || !travel_is_blocked(self, found, 0, 0) ||
      sweep_piece(self->shape, 0, 0, &found->piece, SKIN, &at) != STARTS_INSIDE)
    return;
  self->embedded = true;
  bool holds_centre = piece_holds(&found->piece, self->shape.x, self->shape.y);
  if (!holds_centre && at.depth > state->way_out.depth) state->way_out = at;
  if (found->who.slot > 0) return;
  area bounds = area_grown(piece_area(&found->piece), SKIN);
  trip->burial = state->overlaps_tiles ? area_around(trip->burial, bounds) : bounds;
  trip->buried |= holds_centre;
  state->overlaps_tiles = true;
}

static embedding examine(space *in, journey *trip) {
  body *self = &bodies[trip->slot];
  embedding state = {.trip = trip};
  self->embedded = false;
  obstacles_visit(in, box_area(self->shape), SOLID_BODIES | TILES, trip->slot, weigh_overlap, &state);
  return state;
}

// Goes straight as far as it can, and gives how far that was.
static double shift(space *in, journey *trip, double nx, double ny, double distance) {
  sweep way;
  travel_look(in, trip, nx * distance, ny * distance, &way);
  travel_advance(in, trip->slot, &way);
  return way.hit ? distance * way.at.time : distance;
}

// A body that is partly in a solid spends its movement along the surface on getting out, so that it does not catch on
// the next join, and yet never moves faster than it was told to. One that grew on a floor stands up at once.
static void work_free(space *in, journey *trip, double *dx, double *dy) {
  const body *self = &bodies[trip->slot];
  impact out = examine(in, trip).way_out;
  if (trip->buried) {
    // Otherwise it would sink through all the ground below.
    motions[trip->slot].vy -= gravity_on(in, self) * in->dt;
    *dy = motions[trip->slot].vy * in->dt;
    return;
  }
  if (out.depth == 0) return;
  if (self->resized && is_floor_for(in, self, out.nx, out.ny)) {
    shift(in, trip, 0, copysign(1, out.ny), out.depth / fabs(out.ny));
    return;
  }
  double along = *dy * out.nx - *dx * out.ny;
  if (along == 0 || *dx * out.nx + *dy * out.ny > 0) return;
  double spent = copysign(shift(in, trip, out.nx, out.ny, lesser(out.depth, fabs(along))), along);
  *dx += spent * out.ny;
  *dy -= spent * out.nx;
}

// The slot of the body that this one stands on, after that has had its turn, or 0.
static int32_t settled_floor(space *in, const body *self) {
  int32_t slot = self->floor.slot;
  if (slot <= 0 || !is_present(slot, self->floor.serial) || bodies[slot].outline) return 0;
  if (bodies[slot].progress == WAITING && in->depth < TRAVEL_DEPTH_LIMIT) move_dynamic(in, slot);
  obstacle floor = obstacle_of(slot);
  return travel_is_blocked(self, &floor, 0, -down_for(in, self)) ? slot : 0;
}

static void carry(space *in, journey *trip, const body *floor) {
  const body *self = &bodies[trip->slot];
  double down = down_for(in, self), dx = floor->shape.x - floor->start_x, dy = floor->shape.y - floor->start_y;
  // Seen from above, someone whom a body walks down into is no floor.
  if ((dx == 0 && dy == 0) || (gravity_on(in, self) == 0 && floor->type != BRASA_BODY_TYPE_KINEMATIC) ||
      !stands_on(at_start(self), at_start(floor), down))
    return;
  // A rising floor has pushed it already, and what pushed the floor may have too.
  double pushed = self->shape.x - self->start_x;
  if (pushed * dx > 0) dx = fabs(pushed) < fabs(dx) ? dx - pushed : 0;
  if (dy * down < 0 || motions[trip->slot].vy * down < 0) dy = 0;
  trip->cause = CARRIED;
  travel(in, trip, dx, dy);
  trip->cause = BY_ITSELF;
}

// Finds what the body stands on in the end, and follows a slope down by as much as `walked` across can have dropped.
static bool find_floor(space *in, journey *trip, double walked) {
  body *self = &bodies[trip->slot];
  double down = down_for(in, self), speed = motions[trip->slot].vy * down;
  bool clings = speed >= 0 && gravity_on(in, self) != 0;
  double reach = (clings ? walked * STEEPEST_FLOOR : 0) + SKIN * 4;
  sweep way;
  if (speed < 0 || !travel_look(in, trip, 0, reach * down, &way) || !is_floor_for(in, self, way.at.nx, way.at.ny))
    return false;
  bool sloped = piece_is_sloped(&way.first.piece);
  if (way.at.time * reach > SKIN * 4 && !sloped && !self->on_slope) return false;
  if (way.at.time * reach > SKIN) travel_advance(in, trip->slot, &way);
  respond(in, trip->slot, &way.first, way.at.nx, way.at.ny);
  self->on_slope = sloped;
  return true;
}

// A body that only gravity moves, and whose floor is still there, needs no more than this.
static bool rests(space *in, journey *trip, const body *floor) {
  body *self = &bodies[trip->slot];
  brasa_motion *motion = &motions[trip->slot];
  double gravity = gravity_on(in, self);
  if (!self->floor.serial || gravity == 0 || motion->vx != 0 || motion->vy != gravity * in->dt || self->embedded)
    return false;
  if (!floor || floor->slope) return find_floor(in, trip, 0);
  if (!stands_on(self->shape, floor->shape, down_for(in, self))) return false;
  motion->vy = 0;
  self->sides |= underside_of(in, self);
  return true;
}

static void walk(space *in, journey *trip) {
  body *self = &bodies[trip->slot];
  double dx = motions[trip->slot].vx * in->dt, dy = motions[trip->slot].vy * in->dt;
  uint8_t underside = underside_of(in, self);
  bool stood = self->floor.serial && gravity_on(in, self) != 0;
  if (dy * down_for(in, self) < 0) self->dropped = 0;
  if (self->embedded) work_free(in, trip, &dx, &dy);
  travel(in, trip, dx, dy);
  bool stands = (stood || (self->sides & underside)) && find_floor(in, trip, fabs(self->shape.x - self->start_x));
  self->sides = stands || trip->wedged ? self->sides | underside : self->sides & ~underside;
  if (stands) return;
  self->floor = (identity){0};
  self->on_slope = false;
}

static __attribute__((noinline)) void move_among_others(space *in, int32_t slot) {
  body *self = &bodies[slot];
  journey trip = {.slot = slot, .cause = BY_ITSELF, .give_turn = move_dynamic};
  if (in->depth++ == 0) travel_allow_pushes(in);
  self->progress = MOVING;
  int32_t floor = settled_floor(in, self);
  if (floor) carry(in, &trip, &bodies[floor]);
  if (!rests(in, &trip, floor ? &bodies[floor] : NULL)) walk(in, &trip);
  self->dropping = self->resized = false;
  in->depth--;
}

void move_dynamic(space *in, int32_t slot) {
  body *self = &bodies[slot];
  double dx = motions[slot].vx * in->dt, dy = motions[slot].vy * in->dt;
  bool free = !self->floor.serial && !self->embedded && !self->dropping;
  if (free && dx == 0 && dy == 0) {
    self->progress = MOVED;
    return;
  }
  if (free && in->grids.count == 0 && !self->dropped && !self->sides &&
      broad_is_alone(&in->solids, broad_edges(swept_area(self->shape, dx, dy)), slot))
    space_place(in, slot, self->shape.x + dx, self->shape.y + dy);
  else
    move_among_others(in, slot);
  self->progress = MOVED;
}
