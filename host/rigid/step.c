#include "rigid/step.h"

#include "core/numbers.h"
#include "rigid/joints.h"
#include "rigid/touches.h"
#include "rigid/walkers.h"

// Each round of the solver passes a load one link along a stack or a chain. A step takes as many as its budget of
// visits to touches and joints allows, so a tower is stiff and a great pile is still quick.
enum { FEWEST_ROUNDS = 10, MOST_ROUNDS = 100, ROUND_BUDGET = 10000, JOINT_ROUNDS = 2, REBOUND_ROUNDS = 4 };

// Bodies whose every point stays below this speed for this long fall asleep.
static const double STILL_SPEED = 0.5, STILL_SECONDS = 0.5;

// The share of an overlap that one step undoes, and the greatest speed at which it does.
static const double PARTING_SHARE = 0.2, PARTING_SPEED = 300;

static double bounded(double value, double limit) { return value == value ? clamp(value, -limit, limit) : 0; }

static void limit_speed(cpBody *mover) {
  mover->v = cpv(bounded(mover->v.x, BRASA_RIGID_SPEED_LIMIT), bounded(mover->v.y, BRASA_RIGID_SPEED_LIMIT));
  mover->w = bounded(mover->w, BRASA_RIGID_SPIN_LIMIT);
}

static double gravity_of(const simulation *all, const rigid *self) {
  return self->sensor || self->swept ? 0 : all->gravity * self->gravity_scale;
}

// Takes what the game has written to the entity.
static void follow_entity(simulation *all, rigid *self) {
  const brasa_motion *motion = &motions[self->slot];
  cpVect place = {motion->x, motion->y}, speed = {motion->vx, motion->vy};
  double angle = poses[self->slot].angle;
  if (!cpveql(place, self->place) || angle != self->mover.a) {
    all->in->failed |= !rigid_place(all->in, self, place, bounded(angle, 1e12));
    rigid_wake(self);
  }
  if (self->type == BRASA_BODY_TYPE_STATIC) {
    self->mover.v = cpvzero;
    self->mover.w = 0;
  } else if (!cpveql(speed, self->mover.v) || (!rigid_is_dynamic(self) && (speed.x || speed.y || self->mover.w))) {
    self->mover.v = speed;
    rigid_wake(self);
  }
}

static void accelerate(const simulation *all, rigid *self) {
  cpBody *mover = &self->mover;
  double dt = all->in->dt;
  if (rigid_is_dynamic(self)) {
    cpVect change = cpvmult(cpvadd(cpv(0, gravity_of(all, self)), cpvmult(mover->f, mover->m_inv)), dt);
    mover->v = cpvadd(self->damping > 0 ? cpvmult(mover->v, exp(-self->damping * dt)) : mover->v, change);
    if (self->spin_damping > 0) mover->w *= exp(-self->spin_damping * dt);
    mover->w += mover->t * mover->i_inv * dt;
  }
  limit_speed(mover);
  mover->f = cpvzero;
  mover->t = 0;
  self->way = cpvmult(mover->v, dt);
}

static int32_t island_of(rigid *rigids, int32_t number) {
  while (rigids[number].island != number) number = rigids[number].island = rigids[rigids[number].island].island;
  return number;
}

// The body that stands for an island is the one that has been still for the shortest time.
static void unite(rigid *rigids, int32_t one, int32_t two) {
  if (one < 0 || two < 0 || !rigid_is_dynamic(&rigids[one]) || !rigid_is_dynamic(&rigids[two])) return;
  one = island_of(rigids, one);
  two = island_of(rigids, two);
  if (rigids[one].idle <= rigids[two].idle)
    rigids[two].island = one;
  else
    rigids[one].island = two;
}

// Bodies that touch or are joined sleep and wake together.
static void choose_sleepers(simulation *all) {
  rigid *rigids = all->rigids.items;
  for (int32_t i = 0; i < all->rigids.count; i++) rigids[i].island = i;
  for (int32_t i = 0; i < all->touches.count; i++)
    unite(rigids, all->touches.items[i].first, all->touches.items[i].second);
  for (int32_t i = 0; i < all->joints.count; i++)
    unite(rigids, all->joints.items[i].first, all->joints.items[i].second);
  for (int32_t i = 0; i < all->rigids.count; i++) {
    rigid *self = &rigids[i];
    if (!rigid_is_dynamic(self)) continue;
    self->asleep = rigids[island_of(rigids, i)].idle >= STILL_SECONDS;
    if (!self->asleep) continue;
    self->mover.v = cpvzero;
    motions[self->slot].vx = motions[self->slot].vy = self->mover.w = 0;
  }
}

static void prepare_touch(simulation *all, touch *each) {
  double dt = all->in->dt;
  cpArbiter *arbiter = &all->arbiters.items[all->arbiters.count++];
  *arbiter = (cpArbiter){.u = each->friction,
                         .surface_vr = each->surface_speed,
                         .data = each,
                         .body_a = &all->rigids.items[each->first].mover,
                         .body_b = each->second >= 0 ? &all->rigids.items[each->second].mover : &all->ground,
                         .count = each->count,
                         .contacts = each->points,
                         .n = each->normal,
                         .state = CP_ARBITER_STATE_NORMAL};
  cpArbiterPreStep(arbiter, dt, 0, 0);
  for (int32_t i = 0; i < each->count; i++) {
    struct cpContact *point = &each->points[i];
    each->closing[i] = -normal_relative_velocity(arbiter->body_a, arbiter->body_b, point->r1, point->r2, each->normal) -
                       cpvdot(each->surface_speed, each->normal);
    // To the library, `bounce` is the speed at which the two may close.
    point->bounce = greater(each->gaps[i], 0) / dt;
    point->bias = lesser(-(each->gaps[i] + TOUCH_SLOP) * (each->gaps[i] < 0 ? PARTING_SHARE : 1) / dt, PARTING_SPEED);
  }
}

static void solve(simulation *all) {
  double dt = all->in->dt;
  all->arbiters.count = 0;
  for (int32_t i = 0; i < all->touches.count; i++)
    if (!all->rigids.items[all->touches.items[i].first].asleep) prepare_touch(all, &all->touches.items[i]);
  cpArbiter *arbiters = all->arbiters.items;
  cpConstraint **constraints = all->constraints.items;
  for (int32_t i = 0; i < all->constraints.count; i++) constraints[i]->klass->preStep(constraints[i], dt);
  for (int32_t i = 0; i < all->arbiters.count; i++) cpArbiterApplyCachedImpulse(&arbiters[i], 1);
  for (int32_t i = 0; i < all->constraints.count; i++) constraints[i]->klass->applyCachedImpulse(constraints[i], 1);
  int32_t visits = all->arbiters.count + all->constraints.count + 1;
  int32_t rounds = (int32_t)clamp((double)ROUND_BUDGET / visits, FEWEST_ROUNDS, MOST_ROUNDS);
  for (int32_t round = 0; round < rounds; round++) {
    for (int32_t again = 0; again < JOINT_ROUNDS; again++)
      for (int32_t i = 0; i < all->constraints.count; i++) constraints[i]->klass->applyImpulse(constraints[i], dt);
    for (int32_t i = 0; i < all->arbiters.count; i++) cpArbiterApplyImpulse(&arbiters[i]);
  }
}

// A body that is struck may set off towards walls that nobody has looked for. It goes only so far that it stays
// outside.
static cpVect safe_way(const rigid *self, cpVect way) {
  double length = cpvlengthsq(self->way);
  cpVect searched = length > 1e-12 ? cpvmult(self->way, clamp(cpvdot(way, self->way) / length, 0, 1)) : cpvzero;
  return self->touches > 0 ? cpvadd(searched, cpvclamp(cpvsub(way, searched), greater(self->shape.girth, 2))) : way;
}

static void move(simulation *all, rigid *self) {
  cpBody *mover = &self->mover;
  double dt = all->in->dt;
  limit_speed(mover);
  cpVect speed = {bounded(mover->v.x + mover->v_bias.x, BRASA_RIGID_SPEED_LIMIT),
                  bounded(mover->v.y + mover->v_bias.y, BRASA_RIGID_SPEED_LIMIT)};
  double spin = bounded(mover->w + mover->w_bias, BRASA_RIGID_SPIN_LIMIT), angle = mover->a + spin * dt;
  cpVect way = cpvmult(speed, dt), place = cpvadd(mover->p, rigid_is_dynamic(self) ? safe_way(self, way) : way);
  if (!cpveql(mover->cog, cpvzero)) place = cpvsub(place, cpvrotate(mover->cog, cpvforangle(angle)));
  all->in->failed |= !rigid_place(all->in, self, place, angle);
  bool is_held = gravity_of(all, self) != 0 && (self->touches > 0 || self->first_joint > 0);
  self->idle = is_held && cpvlength(speed) + fabs(spin) * self->shape.extent < STILL_SPEED ? self->idle + dt : 0;
}

// The solver has brought bodies just to the surface. Those that bounce now get their speed away from it, unless gravity
// would undo that within a tick or two.
static void rebound(simulation *all) {
  int32_t count = 0;
  for (int32_t i = 0; i < all->arbiters.count; i++) {
    cpArbiter *arbiter = &all->arbiters.items[i];
    touch *each = arbiter->data;
    bool bounces = false;
    for (int32_t point = 0; point < each->count && each->bounce > 0; point++) {
      double away = each->bounce * each->closing[point];
      if (each->points[point].jnAcc == 0 || away <= 3 * fabs(all->gravity) * all->in->dt) continue;
      each->points[point].bounce = -away;
      bounces = true;
    }
    if (bounces) all->arbiters.items[count++] = *arbiter;
  }
  for (int32_t round = 0; round < REBOUND_ROUNDS; round++)
    for (int32_t i = 0; i < count; i++) cpArbiterApplyImpulse(&all->arbiters.items[i]);
  for (int32_t i = 0; i < count; i++) {
    touch *each = all->arbiters.items[i].data;
    each->pressed = false;
    for (int32_t point = 0; point < each->count; point++) each->points[point].jnAcc = each->points[point].jtAcc = 0;
  }
}

static void conclude(rigid *self) {
  self->mover.v_bias = cpvzero;
  self->mover.w_bias = 0;
  if (self->swept) return;
  if (!rigid_is_dynamic(self)) self->asleep = true;
  if (self->type == BRASA_BODY_TYPE_STATIC) return;
  limit_speed(&self->mover);
  motions[self->slot].vx = self->mover.v.x;
  motions[self->slot].vy = self->mover.v.y;
}

static void advance(simulation *all) {
  choose_sleepers(all);
  joints_prepare(all);
  solve(all);
  joints_conclude(all);
  touches_report(all);
  for (int32_t i = 0; i < all->rigids.count; i++) {
    rigid *self = &all->rigids.items[i];
    if (!self->asleep && !self->swept && self->type != BRASA_BODY_TYPE_STATIC) move(all, self);
  }
  rebound(all);
}

void simulation_step(space *in) {
  simulation *all = simulation_find(in->world);
  if (!all || in->dt < 1e-6) return;
  bool pulled = all->gravity != in->gravity;
  all->in = in;
  all->gravity = in->gravity;
  all->ground = (cpBody){.transform = cpTransformIdentity};
  for (int32_t i = 0; i < all->rigids.count; i++) {
    rigid *self = &all->rigids.items[i];
    if (pulled) rigid_wake(self);
    follow_entity(all, self);
    accelerate(all, self);
  }
  joints_link(all);
  touches_find(all);
  in->failed |= !array_reserve(all->arbiters, all->touches.count);
  if (!in->failed && !space_is_swamped(in)) advance(all);
  for (int32_t i = 0; i < all->rigids.count; i++) conclude(&all->rigids.items[i]);
  walkers_settle(all);
}
