#include "physics/movers.h"
#include "physics/travel.h"

static bool is_in_way(sweep *way, const obstacle *found, outcome result, const impact *at) {
  return result == HITS && at->order < 1 && obstacle_dynamic(found) &&
         travel_is_blocked(&bodies[way->except], found, at->nx, at->ny);
}

// The share of the way at which it meets a body, or 1 if it does not.
static double time_to(sweep *way, int32_t slot) {
  obstacle found = obstacle_of(slot);
  impact at;
  return is_in_way(way, &found, sweep_piece(way->from, way->dx, way->dy, &found.piece, SKIN, &at), &at) ? at.time : 1;
}

static int by_time(const void *left, const void *right) {
  const encounter *a = left, *b = right;
  return a->time != b->time ? (a->time < b->time ? -1 : 1) : a->slot - b->slot;
}

static void list_ahead(space *in, sweep *way) {
  in->ahead.count = 0;
  for (int32_t i = 0,
               count = broad_find(&in->solids, broad_edges(swept_area(way->from, way->dx, way->dy)), way->except);
       i < count; i++) {
    encounter next = {in->solids.found.items[i], time_to(way, in->solids.found.items[i])};
    if (next.time < 1 && !array_push(in->ahead, next)) in->failed = true;
  }
  if (in->ahead.count > 1) qsort(in->ahead.items, (size_t)in->ahead.count, sizeof *in->ahead.items, by_time);
}

// Pushes the nearest first, and none farther than the pusher can follow.
static void push_ahead(space *in, sweep *way) {
  double reach = 1;
  for (int32_t i = 0; i < in->ahead.count; i++) {
    int32_t slot = in->ahead.items[i].slot;
    double share = reach - time_to(way, slot);
    if (share <= 0) continue;
    travel_allow_pushes(in);
    travel(in, &(journey){.slot = slot, .cause = PUSHED}, way->dx * share, way->dy * share);
    if (!bodies[way->except].one_way) reach = lesser(reach, time_to(way, slot));
  }
}

// Collides with those that it has come up against, and crushes those that are still in the way of the rest.
static void meet_ahead(space *in, int32_t slot, double nx, double ny, bool held_back) {
  obstacle pusher = obstacle_of(slot);
  sweep on = {.from = bodies[slot].shape, .dx = nx * SKIN * 4, .dy = ny * SKIN * 4, .except = slot};
  for (int32_t i = 0; i < in->ahead.count; i++) {
    int32_t other = in->ahead.items[i].slot;
    if (time_to(&on, other) == 1) continue;
    respond(in, other, &pusher, nx, ny);
    if (!held_back) continue;
    sweep escape;
    if (travel_look(in, &(journey){.slot = other}, on.dx, on.dy, &escape))
      space_report(in, (brasa_contact){.event = BRASA_CONTACT_CRUSH, .slot = other, .other = slot});
  }
}

static void move_along_axis(space *in, int32_t slot, double nx, double ny, double distance) {
  if (distance == 0) return;
  body *self = &bodies[slot];
  sweep way = {.from = self->shape, .dx = nx * distance, .dy = ny * distance, .skin = SKIN, .except = slot};
  way.sorts = SOLID_BODIES;
  way.stops = is_in_way;
  list_ahead(in, &way);
  push_ahead(in, &way);
  // A one-way platform passes through what it cannot lift.
  if (in->ahead.count > 0 && !self->one_way) obstacles_sweep(in, &way);
  travel_advance(in, slot, &way);
  self->last_corner = 0; // for triggers it went straight
  meet_ahead(in, slot, nx, ny, way.hit);
}

void move_kinematic(space *in, int32_t slot) {
  double dx = motions[slot].vx * in->dt, dy = motions[slot].vy * in->dt;
  // Up and down comes first, so that it lifts its riders while it is still under them.
  move_along_axis(in, slot, 0, copysign(1, dy), fabs(dy));
  move_along_axis(in, slot, copysign(1, dx), 0, fabs(dx));
}
