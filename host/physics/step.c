// One step of a space: platforms move, then dynamic bodies oldest first, and then triggers are checked.
#include "core/numbers.h"
#include "physics/movers.h"
#include "physics/triggers.h"

static void accelerate(const space *in, const body *self, brasa_motion *motion) {
  const double limit = BRASA_BODY_SPEED_LIMIT;
  double vy = motion->vy;
  if (self->type == BRASA_BODY_TYPE_DYNAMIC) vy += in->gravity * self->gravity_scale * in->dt;
  motion->vx = clamp(motion->vx, -limit, limit);
  motion->vy = clamp(vy, -limit, limit);
}

// Nothing stops a trigger. The broad phase gets its whole way, so that whatever crosses that finds it.
static void move_trigger(space *in, int32_t slot) {
  body *self = &bodies[slot];
  double dx = motions[slot].vx * in->dt, dy = motions[slot].vy * in->dt;
  if (dx == 0 && dy == 0) return;
  if (!broad_set(&in->triggers, slot, swept_area(self->shape, dx, dy))) in->failed = true;
  motions[slot].x = self->shape.x += dx;
  motions[slot].y = self->shape.y += dy;
}

static void begin_turn(space *in, int32_t slot) {
  body *self = &bodies[slot];
  brasa_motion *motion = &motions[slot];
  if (motion->x != self->shape.x || motion->y != self->shape.y ||
      greater(fabs(motion->x), fabs(motion->y)) > BRASA_BODY_PLACE_LIMIT) {
    if (!space_follow_entity(in, slot)) in->failed = true;
    motion->x = self->shape.x;
    motion->y = self->shape.y;
  }
  self->changed = self->edited;
  self->edited = false;
  self->start_x = self->shape.x;
  self->start_y = self->shape.y;
  self->sides = 0;
  self->last_met = self->last_corner = 0;
  self->progress = MOVED;
  if (self->type == BRASA_BODY_TYPE_STATIC) return;
  accelerate(in, self, motion);
  if (self->trigger)
    move_trigger(in, slot);
  else if (self->type == BRASA_BODY_TYPE_DYNAMIC)
    self->progress = WAITING;
  else if (!array_push(in->platforms, slot))
    in->failed = true;
}

static brasa_status conclude(space *in, int32_t *count) {
  bool failed = in->failed;
  in->failed = false;
  *count = in->contacts.count;
  return !failed;
}

brasa_status brasa_physics_step(brasa_world world, double dt, double gravity, int32_t *count) {
  space *in = space_find(world);
  *count = 0;
  if (!in) return BRASA_OK;
  in->dt = clamp(dt, 0, 1);
  in->gravity = gravity;
  in->contacts.count = in->platforms.count = in->corners.count = 0;
  in->solids.finds = in->triggers.finds = 0;
  int32_t kept = 0;
  for (int32_t i = 0; i < in->members.count; i++) {
    member each = in->members.items[i];
    if (!is_present(each.slot, each.serial)) continue;
    in->members.items[kept++] = each;
    begin_turn(in, each.slot);
  }
  in->members.count = kept;
  for (int32_t i = 0; i < in->platforms.count && !space_is_swamped(in); i++) move_kinematic(in, in->platforms.items[i]);
  if (outlines) outlines->step(in);
  for (int32_t i = 0; i < kept && !space_is_swamped(in); i++) {
    int32_t slot = in->members.items[i].slot;
    if (bodies[slot].progress == WAITING) move_dynamic(in, slot);
  }
  triggers_update(in);
  if (space_is_swamped(in))
    in->failed =
        !fail("bodies met more than %d neighbours in one tick: too many lie in one place", BRASA_NEIGHBOUR_LIMIT);
  return conclude(in, count);
}

brasa_status brasa_physics_add_exits(brasa_world world, int32_t *count) {
  space *in = space_find(world);
  *count = 0;
  if (!in) return BRASA_OK;
  triggers_forget_removed(in);
  return conclude(in, count);
}
