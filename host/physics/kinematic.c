#include "physics/movers.h"
#include "physics/travel.h"

static bool is_in_way(sweep *way, const obstacle *found, outcome result, const impact *at) {
  return result == HITS && at->order < 1 && obstacle_dynamic(found) &&
         travel_is_blocked(&bodies[way->except], found, at->nx, at->ny);
}

static void push_ahead(space *in, sweep *way) {
  int32_t count = broad_find(&in->solids, area_grown(swept_area(way->from, way->dx, way->dy), SKIN), way->except);
  // Pushing searches again.
  if (!array_reserve(in->pushed, count)) {
    in->failed = true;
    return;
  }
  for (int32_t i = 0; i < count; i++) in->pushed.items[i] = in->solids.found.items[i];
  for (int32_t i = 0; i < count; i++) {
    int32_t slot = in->pushed.items[i];
    obstacle found = obstacle_of(slot), pusher = obstacle_of(way->except);
    impact at;
    outcome result = sweep_piece(way->from, way->dx, way->dy, &found.piece, SKIN, &at);
    if (!is_in_way(way, &found, result, &at)) continue;
    respond(in, slot, &pusher, -at.nx, -at.ny);
    travel_allow_pushes(in);
    travel(in, &(journey){.slot = slot, .cause = PUSHED}, way->dx * (1 - at.time), way->dy * (1 - at.time));
  }
}

static void move_along_axis(space *in, int32_t slot, double dx, double dy) {
  if (dx == 0 && dy == 0) return;
  const body *self = &bodies[slot];
  sweep way = {.from = self->shape, .dx = dx, .dy = dy, .skin = SKIN, .sorts = SOLID_BODIES, .except = slot};
  way.stops = is_in_way;
  push_ahead(in, &way);
  // A one-way platform passes through what it cannot lift.
  if (!self->one_way && obstacles_sweep(in, &way))
    space_report(in, (brasa_contact){.event = BRASA_CONTACT_CRUSH, .slot = way.first.who.slot, .other = slot});
  int32_t last_corner = self->last_corner;
  travel_advance(in, slot, &way);
  bodies[slot].last_corner = last_corner; // for triggers it went straight
}

void move_kinematic(space *in, int32_t slot) {
  double dx = motions[slot].vx * in->dt, dy = motions[slot].vy * in->dt;
  // Up and down comes first, so that it lifts its riders while it is still under them.
  move_along_axis(in, slot, 0, dy);
  move_along_axis(in, slot, dx, 0);
}
