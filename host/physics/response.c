#include "physics/response.h"

#include "core/numbers.h"

static double along(const brasa_motion *motion, double nx, double ny) { return motion->vx * nx + motion->vy * ny; }

static void change_speed(brasa_motion *motion, double nx, double ny, double speed) {
  double before = along(motion, nx, ny);
  motion->vx = motion->vx - before * nx + speed * nx;
  motion->vy = motion->vy - before * ny + speed * ny;
}

// Takes away the speed into a surface, down to that at which the surface recedes.
static void slide(const space *in, int32_t slot, double nx, double ny, double surface) {
  const body *self = &bodies[slot];
  brasa_motion *motion = &motions[slot];
  if (gravity_on(in, self) != 0) {
    // On a slope a walker keeps its pace and a faller its fall, and a floor carries what stands on it.
    if (is_floor_for(in, self, nx, ny)) surface = 0;
    bool wall = is_wall(nx, ny);
    nx = wall ? copysign(1, nx) : 0;
    ny = wall ? 0 : copysign(1, ny);
  }
  surface = lesser(surface, 0);
  if (along(motion, nx, ny) < surface) change_speed(motion, nx, ny, surface);
}

// A rebound that gravity would undo within a tick or two is none, so that a ball comes to rest.
static bool bounces(const space *in, const body *self, double ny, double closing) {
  return self->bounce * closing > 2 * fabs(gravity_on(in, self) * ny) * in->dt;
}

// One side's answer to a surface that it cannot move, which travels at `surface` along the normal.
static bool rebound(const space *in, int32_t slot, double nx, double ny, double surface) {
  double closing = surface - along(&motions[slot], nx, ny);
  if (!bounces(in, &bodies[slot], ny, closing)) {
    slide(in, slot, nx, ny, surface);
    return false;
  }
  change_speed(&motions[slot], nx, ny, surface + bodies[slot].bounce * closing);
  return true;
}

// Bodies that both bounce do so as equal masses. Otherwise neither passes speed to the other.
static bool collide(const space *in, int32_t slot, int32_t other, double nx, double ny) {
  double mine = along(&motions[slot], nx, ny), theirs = along(&motions[other], nx, ny), closing = theirs - mine;
  if (bounces(in, &bodies[slot], ny, closing) && bounces(in, &bodies[other], ny, closing)) {
    change_speed(&motions[slot], nx, ny, (mine + theirs + bodies[slot].bounce * closing) / 2);
    change_speed(&motions[other], nx, ny, (mine + theirs - bodies[other].bounce * closing) / 2);
    return true;
  }
  rebound(in, other, -nx, -ny, lesser(-mine, 0));
  return rebound(in, slot, nx, ny, lesser(theirs, 0));
}

// Marks the side that was met. Gives whether that is news, which the floor that a body already stands on is not.
static bool touch(const space *in, body *self, const obstacle *found, double nx, double ny) {
  if (is_wall(nx, ny))
    self->sides |= nx > 0 ? BRASA_SIDE_LEFT : BRASA_SIDE_RIGHT;
  else
    self->sides |= ny < 0 ? BRASA_SIDE_FLOOR : BRASA_SIDE_CEILING;
  if (!is_floor_for(in, self, nx, ny)) return true;
  bool known = self->floor.serial == ANY_FLOOR ||
               (self->floor.serial == found->who.serial && self->floor.trigger == found->who.trigger);
  self->floor = found->who;
  self->on_slope |= piece_is_sloped(&found->piece);
  self->dropped = 0;
  return !known || gravity_on(in, self) == 0;
}

static void report(space *in, int32_t slot, const obstacle *found, double nx, double ny) {
  body *self = &bodies[slot];
  int32_t other = found->who.slot;
  if (other > 0) {
    if (self->last_met == other || bodies[other].last_met == slot) return;
    self->last_met = other;
  }
  area mine = box_area(self->shape), theirs = piece_area(&found->piece);
  brasa_contact contact = obstacle_contact(found);
  contact.event = BRASA_CONTACT_COLLISION;
  contact.slot = slot;
  contact.nx = nx + 0.0; // never -0
  contact.ny = ny + 0.0;
  contact.x = nx > 0 ? mine.left : nx < 0 ? mine.right : clamp(self->shape.x, theirs.left, theirs.right);
  contact.y = ny > 0 ? mine.top : ny < 0 ? mine.bottom : clamp(self->shape.y, theirs.top, theirs.bottom);
  space_report(in, contact);
}

bool respond(space *in, int32_t slot, const obstacle *found, double nx, double ny) {
  int32_t other = found->who.slot;
  bool news = touch(in, &bodies[slot], found, nx, ny), bounced;
  if (obstacle_dynamic(found)) {
    if (along(&motions[other], nx, ny) > 0 || bodies[other].floor.serial == bodies[slot].serial) {
      obstacle mine = obstacle_of(slot);
      news &= touch(in, &bodies[other], &mine, -nx, -ny);
    }
    bounced = collide(in, slot, other, nx, ny);
  } else {
    bool travels = other > 0 && (bodies[other].type == BRASA_BODY_TYPE_KINEMATIC || bodies[other].outline);
    bounced = rebound(in, slot, nx, ny, travels ? along(&motions[other], nx, ny) : 0);
  }
  if (news || bounced) report(in, slot, found, nx, ny);
  return bounced;
}
