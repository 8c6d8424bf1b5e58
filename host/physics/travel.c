#include "physics/travel.h"

#include "core/numbers.h"

enum { BEND_LIMIT = 64, STALL_LIMIT = 4 };

// The rest of a journey. A slope turns what the body wants into what it tries, for as long as that slope lasts.
typedef struct {
  double want_x, want_y;
  double try_x, try_y;
  double share;   // of the rest, for which the try holds
  double seconds; // that the rest stands for
} course;

bool travel_is_blocked(const body *self, const obstacle *other, double nx, double ny) {
  int32_t slot = other->who.slot;
  if (!other->solid || !(slot > 0 ? masks_agree(self, &bodies[slot]) : self->mask & BRASA_TILE_GROUP)) return false;
  if (other->one_way && (ny >= 0 || is_wall(nx, ny) || self->dropping || (slot > 0 && slot == self->dropped)))
    return false;
  const body *rider = self->one_way ? obstacle_dynamic(other) : NULL;
  return !rider || (ny > 0 && !rider->dropping && (rider->dropped <= 0 || &bodies[rider->dropped] != self));
}

static bool stops_body(sweep *way, const obstacle *found, outcome result, const impact *at) {
  const journey *trip = way->context;
  body *self = &bodies[trip->slot];
  if (!travel_is_blocked(self, found, at->nx, at->ny)) return false;
  if (result == STARTS_INSIDE && (found->one_way || obstacle_dynamic(found))) return false;
  if (result == STARTS_INSIDE) self->embedded = true;
  if (trip->buried && found->who.slot <= 0 && areas_touch(trip->burial, piece_area(&found->piece))) return false;
  if (result == HITS) return at->time < 1;
  // A body that is only partly in goes no deeper.
  return way->dx * at->nx + way->dy * at->ny < -SKIN * SKIN && !piece_holds(&found->piece, way->from.x, way->from.y);
}

bool travel_look(space *in, journey *trip, double dx, double dy, sweep *way) {
  way->from = bodies[trip->slot].shape;
  way->dx = dx;
  way->dy = dy;
  way->skin = SKIN;
  way->sorts = SOLID_BODIES | TILES;
  way->except = trip->slot;
  way->stops = stops_body;
  way->context = trip;
  return obstacles_sweep(in, way);
}

void travel_advance(space *in, int32_t slot, const sweep *way) {
  body *self = &bodies[slot];
  double time = way->hit ? way->at.time : 1, x = way->from.x + way->dx * time, y = way->from.y + way->dy * time;
  if (way->hit && way->at.depth == 0) {
    // Flush with an upright face, to the last bit.
    area face = piece_area(&way->first.piece);
    if (way->at.ny == 0) x = way->at.nx < 0 ? face.left - self->shape.half_width : face.right + self->shape.half_width;
    if (way->at.nx == 0)
      y = way->at.ny < 0 ? face.top - self->shape.half_height : face.bottom + self->shape.half_height;
  }
  if (x == self->shape.x && y == self->shape.y) return;
  if (space_senses(in) && (self->shape.x != self->start_x || self->shape.y != self->start_y || self->last_corner)) {
    if (array_push(in->corners, (corner){self->shape.x, self->shape.y, self->last_corner}))
      self->last_corner = in->corners.count;
    else
      in->failed = true;
  }
  space_place(in, slot, clamp(x, -BRASA_BODY_PLACE_LIMIT, BRASA_BODY_PLACE_LIMIT),
              clamp(y, -BRASA_BODY_PLACE_LIMIT, BRASA_BODY_PLACE_LIMIT));
}

// Has a dynamic body in the way go first, or pushes it if it is pushed in turn or rides on this one. Gives whether it
// may have moved.
static bool clear_way(space *in, const journey *trip, const sweep *way, int32_t *last_pushed) {
  const body *other = obstacle_dynamic(&way->first);
  if (!other || in->depth >= TRAVEL_DEPTH_LIMIT) return false;
  int32_t slot = way->first.who.slot;
  double nx = way->at.nx, ny = way->at.ny;
  bool rides = other->floor.serial == bodies[trip->slot].serial && gravity_on(in, other) * ny > 0 &&
               stands_on(at_start(other), at_start(&bodies[trip->slot]), down_for(in, other));
  if (rides || trip->cause == PUSHED) {
    if (slot == *last_pushed || in->effort-- <= 0) return false;
    *last_pushed = slot;
    double rest = 1 - way->at.time;
    journey passed_on = {.slot = slot, .cause = trip->cause == PUSHED ? PUSHED : CARRIED};
    travel(in, &passed_on, way->dx * rest * fabs(nx), way->dy * rest * fabs(ny));
    return true;
  }
  if (!trip->give_turn || other->progress != WAITING || motions[slot].vx * nx + motions[slot].vy * ny > 0) return false;
  trip->give_turn(in, slot);
  return true;
}

// Slips round a corner that the body clips by no more than its `nudge`, if the way on is free from there.
static bool nudge(space *in, journey *trip, const sweep *way, const course *rest) {
  body *self = &bodies[trip->slot];
  double nx = way->at.nx, ny = way->at.ny, gravity = gravity_on(in, self);
  if (self->nudge == 0 || trip->cause != BY_ITSELF || (nx != 0 && ny != 0) || gravity * ny < 0) return false;
  area mine = box_area(self->shape), theirs = piece_area(&way->first.piece);
  double back = nx != 0 ? theirs.top - mine.bottom : theirs.left - mine.right;
  double forth = nx != 0 ? theirs.bottom - mine.top : theirs.right - mine.left;
  double shift = -back <= forth ? back : forth, heading = nx != 0 ? rest->want_y : rest->want_x;
  bool steps_up = nx != 0 && gravity * shift < 0;
  if (fabs(shift) > self->nudge + SKIN || (heading * shift < 0 && !steps_up)) return false;
  sweep aside, onward;
  if (travel_look(in, trip, nx != 0 ? 0 : shift, nx != 0 ? shift : 0, &aside) && aside.at.order < 1) return false;
  box here = self->shape;
  self->shape.x += aside.dx;
  self->shape.y += aside.dy;
  bool blocked = travel_look(in, trip, -nx * SKIN * 4, -ny * SKIN * 4, &onward);
  self->shape = here;
  if (!blocked) travel_advance(in, trip->slot, &aside);
  return !blocked;
}

// Turns the rest of a course along the surface that stopped it.
static void deflect(const space *in, const body *self, const sweep *way, course *rest) {
  double nx = way->at.nx, ny = way->at.ny;
  if (gravity_on(in, self) == 0) {
    double into = lesser(rest->want_x * nx + rest->want_y * ny, 0);
    rest->try_x = rest->want_x -= into * nx;
    rest->try_y = rest->want_y -= into * ny;
  } else if (is_wall(nx, ny)) {
    if (rest->want_x * nx < 0) rest->want_x = 0;
    rest->try_y = rest->want_y;
    rest->try_x = rest->want_x * nx + rest->want_y * ny < 0 ? -rest->want_y * ny / nx : rest->want_x;
  } else {
    if (rest->want_y * ny < 0) rest->want_y = 0;
    rest->try_x = rest->want_x;
    rest->try_y = rest->want_y;
    if (rest->want_x * nx + rest->want_y * ny >= 0) return;
    rest->try_y = -rest->want_x * nx / ny;
    area mine = box_area(self->shape), theirs = piece_area(&way->first.piece);
    double to_crest = ny < 0 ? mine.bottom - theirs.top : theirs.bottom - mine.top;
    rest->share = clamp(to_crest / fabs(rest->try_y), 0, 1);
  }
}

static void spend(course *rest, double share) {
  rest->try_x = rest->want_x *= 1 - share;
  rest->try_y = rest->want_y *= 1 - share;
  rest->seconds *= 1 - share;
  rest->share = 1;
}

// Ends a journey in a corner that is too sharp to slide out of.
static void jam(const space *in, journey *trip, const course *rest) {
  brasa_motion *motion = &motions[trip->slot];
  if (trip->cause != BY_ITSELF) return;
  trip->wedged = rest->want_y * gravity_on(in, &bodies[trip->slot]) > 0;
  if (bodies[trip->slot].bounce == 0 || trip->wedged) motion->vx = motion->vy = 0;
}

void travel(space *in, journey *trip, double dx, double dy) {
  const body *self = &bodies[trip->slot];
  const brasa_motion *motion = &motions[trip->slot];
  course rest = {dx, dy, dx, dy, 1, in->dt};
  int32_t last_pushed = 0, stalls = 0;
  in->depth++;
  for (int bends = 0; bends < BEND_LIMIT && (rest.try_x != 0 || rest.try_y != 0); bends++) {
    sweep way;
    if (travel_look(in, trip, rest.try_x * rest.share, rest.try_y * rest.share, &way) &&
        clear_way(in, trip, &way, &last_pushed))
      continue;
    travel_advance(in, trip->slot, &way);
    spend(&rest, rest.share * (way.hit ? way.at.time : 1));
    stalls = fabs(self->shape.x - way.from.x) + fabs(self->shape.y - way.from.y) > SKIN ? 0 : stalls + 1;
    if (!way.hit) continue;
    if (nudge(in, trip, &way, &rest)) {
      if (way.at.nx != 0 && rest.want_y * gravity_on(in, self) > 0) rest.try_y = rest.want_y = 0;
    } else if (respond(in, trip->slot, &way.first, way.at.nx, way.at.ny) && trip->cause == BY_ITSELF) {
      rest.try_x = rest.want_x = clamp(motion->vx, -BRASA_BODY_SPEED_LIMIT, BRASA_BODY_SPEED_LIMIT) * rest.seconds;
      rest.try_y = rest.want_y = clamp(motion->vy, -BRASA_BODY_SPEED_LIMIT, BRASA_BODY_SPEED_LIMIT) * rest.seconds;
    } else {
      deflect(in, self, &way, &rest);
    }
    if (stalls > STALL_LIMIT) {
      jam(in, trip, &rest);
      break;
    }
  }
  in->depth--;
}
