#include "rigid/joints.h"

#include "core/numbers.h"

// The share of a joint's error that is left after a second.
static const double ERROR_LEFT = 1e-6;

static joint *joint_at(int32_t slot) {
  const annex *extra = annex_at(slot, false);
  return extra && extra->joint ? &simulation_find(extra->joint_world)->joints.items[extra->joint - 1] : NULL;
}

// The library checks what it is given here and not what is written later, so it gets harmless values.
static void initialize(joint *self, int32_t kind) {
  cpBody blank = {.transform = cpTransformIdentity};
  cpVect unit = {1, 0};
  switch (kind) {
  case BRASA_JOINT_TYPE_SLIDER: cpGrooveJointInit(&self->hold.groove, &blank, &blank, cpvzero, unit, cpvzero); break;
  case BRASA_JOINT_TYPE_ROD: cpPinJointInit(&self->hold.pin, &blank, &blank, cpvzero, unit); break;
  case BRASA_JOINT_TYPE_ROPE: cpSlideJointInit(&self->hold.slide, &blank, &blank, cpvzero, unit, 0, 1); break;
  case BRASA_JOINT_TYPE_SPRING: cpDampedSpringInit(&self->hold.spring, &blank, &blank, cpvzero, unit, 1, 1, 1); break;
  default: cpPivotJointInit(&self->hold.pivot, &blank, &blank, cpvzero, cpvzero);
  }
  cpRotaryLimitJointInit(&self->limit, &blank, &blank, 0, 0);
  cpGearJointInit(&self->lock, &blank, &blank, 0, 1);
  cpSimpleMotorInit(&self->motor, &blank, &blank, 0);
}

static bool is_same_plan(const joint_plan *one, const joint_plan *two) {
  return one->kind == two->kind && one->a == two->a && one->b == two->b && one->collide == two->collide &&
         cpveql(one->on_a, two->on_a) && cpveql(one->on_b, two->on_b) && one->angle == two->angle &&
         one->axis == two->axis && one->length == two->length && one->frequency == two->frequency &&
         one->damping == two->damping;
}

static void wake_slot(int32_t slot) {
  rigid *self = rigid_at(slot);
  if (self) rigid_wake(self);
}

brasa_status brasa_rigid_set_joint(brasa_world world, int32_t slot, brasa_joint_type kind, int32_t a, int32_t b,
                                   double a_x, double a_y, double b_x, double b_y, double angle, double axis,
                                   double length, double frequency, double damping, bool collide) {
  simulation *all = simulation_make(world);
  annex *extra = all ? annex_at(slot, true) : NULL;
  if (!extra) return 0;
  bool fresh = !extra->joint;
  if (fresh) {
    if (!array_push(all->joints, (joint){.slot = slot})) return 0;
    extra->joint = all->joints.count;
    extra->joint_world = world;
  }
  const double limit = BRASA_BODY_PLACE_LIMIT;
  joint *self = joint_at(slot);
  joint_plan plan = {.kind = (int32_t)kind,
                     .a = a,
                     .b = b,
                     .collide = collide,
                     .on_a = {clamp(a_x, -limit, limit), clamp(a_y, -limit, limit)},
                     .on_b = {clamp(b_x, -limit, limit), clamp(b_y, -limit, limit)},
                     .angle = clamp(angle, -limit, limit),
                     .axis = axis,
                     .length = clamp(length, 0, limit),
                     .frequency = greater(frequency, 0),
                     .damping = clamp(damping, 0, 1000)};
  if (!fresh && is_same_plan(&plan, &self->plan)) return BRASA_OK;
  if (fresh || plan.kind != self->plan.kind) initialize(self, plan.kind);
  wake_slot(self->plan.a);
  wake_slot(self->plan.b);
  self->plan = plan;
  self->edited = true;
  return BRASA_OK;
}

void brasa_rigid_drive_joint(int32_t slot, double low, double high, double speed, double torque) {
  joint *self = joint_at(slot);
  if (!self) return;
  const double limit = BRASA_BODY_PLACE_LIMIT;
  joint_drive drive = {clamp(low, -limit, limit), clamp(high, -limit, limit),
                       clamp(speed, -BRASA_RIGID_SPIN_LIMIT, BRASA_RIGID_SPIN_LIMIT), clamp(torque, 0, 1e30)};
  self->edited |= drive.low != self->drive.low || drive.high != self->drive.high ||
                  drive.torque != self->drive.torque || (drive.torque > 0 && drive.speed != 0);
  self->drive = drive;
}

double brasa_rigid_joint_force(int32_t slot) {
  const joint *self = joint_at(slot);
  return self ? self->force : 0;
}

void brasa_rigid_remove_joint(int32_t slot) {
  joint *self = joint_at(slot);
  if (!self) return;
  annex *extra = annex_at(slot, false);
  simulation *all = simulation_find(extra->joint_world);
  wake_slot(self->plan.a);
  wake_slot(self->plan.b);
  *self = all->joints.items[--all->joints.count];
  annex_at(self->slot, false)->joint = extra->joint;
  extra->joint = 0;
}

static int32_t number_in(const simulation *all, int32_t slot) {
  const body *self = body_at(slot);
  return self && self->world == all->world ? rigid_number(slot) : -1;
}

static void attach(rigid *self, int32_t number, int32_t *after, bool disturbs, cpVect point, double force) {
  self->tautness += force * cpvdist(point, self->mover.cog);
  *after = self->first_joint;
  self->first_joint = number;
  if (disturbs && rigid_is_dynamic(self)) rigid_wake(self);
}

void joints_link(simulation *all) {
  for (int32_t i = 0; i < all->rigids.count; i++) {
    all->rigids.items[i].first_joint = 0;
    all->rigids.items[i].tautness = 0;
  }
  for (int32_t i = 0; i < all->joints.count; i++) {
    joint *self = &all->joints.items[i];
    self->first = number_in(all, self->plan.a);
    self->second = number_in(all, self->plan.b);
    if (self->first < 0 || self->first == self->second) {
      self->first = -1;
      continue;
    }
    rigid *first = &all->rigids.items[self->first],
          *second = self->second >= 0 ? &all->rigids.items[self->second] : NULL;
    bool disturbs = self->edited || (!rigid_is_dynamic(first) && !first->asleep) ||
                    (second && !rigid_is_dynamic(second) && !second->asleep);
    attach(first, i + 1, &self->after_first, disturbs, self->plan.on_a, self->force);
    if (second) attach(second, i + 1, &self->after_second, disturbs, self->plan.on_b, self->force);
    self->edited = false;
  }
  // A light link in a taut chain would quiver faster than steps can follow, and gain energy. More moment slows that.
  for (int32_t i = 0; i < all->rigids.count; i++) {
    rigid *self = &all->rigids.items[i];
    self->mover.i_inv = 1 / greater(self->moment, 2 * self->tautness * all->in->dt * all->in->dt);
  }
}

bool joints_keep_apart(const simulation *all, int32_t one, int32_t two) {
  for (int32_t number = all->rigids.items[one].first_joint; number > 0;) {
    const joint *self = &all->joints.items[number - 1];
    if (!self->plan.collide && (self->first == two || self->second == two)) return true;
    number = self->first == one ? self->after_first : self->after_second;
  }
  return false;
}

static void enlist(simulation *all, cpConstraint *constraint, cpBody *base, cpBody *held) {
  constraint->a = base;
  constraint->b = held;
  constraint->errorBias = ERROR_LEFT;
  constraint->maxBias = BRASA_RIGID_SPEED_LIMIT;
  // A bound keeps each impulse finite.
  if (constraint->maxForce > 1e30) constraint->maxForce = 1e30;
  if (!array_push(all->constraints, constraint)) all->in->failed = true;
}

// A point too far from a small body would leave the library with equations that rounding makes unsolvable.
static cpVect within_reach(const cpBody *mover, cpVect point) {
  if (mover->i_inv == 0) return point;
  return cpvadd(mover->cog, cpvclamp(cpvsub(point, mover->cog), 1e5 * sqrt(mover->m_inv / mover->i_inv)));
}

static void tune_spring(cpDampedSpring *spring, const joint_plan *plan, double mass, double dt) {
  // A spring's force is applied whole in each step, so one that swings in a few would gain energy.
  double rate = lesser(2 * CP_PI * plan->frequency, 1 / dt);
  spring->restLength = plan->length;
  spring->stiffness = mass * rate * rate;
  spring->damping = 2 * mass * plan->damping * rate;
}

static void lay_groove(cpGrooveJoint *groove, const joint *self, const cpBody *base, cpVect on_base) {
  cpVect along = cpvforangle(self->plan.axis);
  groove->grv_a = within_reach(base, cpvadd(on_base, cpvmult(along, self->drive.low)));
  groove->grv_b = within_reach(base, cpvadd(on_base, cpvmult(along, greater(self->drive.high, self->drive.low))));
  groove->grv_n = cpvperp(along);
}

static void prepare_turning(simulation *all, joint *self, cpBody *base, cpBody *held) {
  const joint_plan *plan = &self->plan;
  if (base->i_inv + held->i_inv == 0) return;
  if (plan->kind == BRASA_JOINT_TYPE_WELD || plan->kind == BRASA_JOINT_TYPE_SLIDER) {
    self->lock.phase = plan->angle;
    enlist(all, &self->lock.constraint, base, held);
  }
  if (plan->kind != BRASA_JOINT_TYPE_PIVOT) return;
  if (self->drive.torque > 0) {
    self->motor.rate = -self->drive.speed;
    self->motor.constraint.maxForce = self->drive.torque;
    enlist(all, &self->motor.constraint, base, held);
  }
  self->limit.min = plan->angle + self->drive.low;
  self->limit.max = plan->angle + self->drive.high;
  if (held->a - base->a < self->limit.min || held->a - base->a > self->limit.max)
    enlist(all, &self->limit.constraint, base, held);
  else
    self->limit.jAcc = 0;
}

static bool is_moving(const simulation *all, int32_t number) {
  return number >= 0 && rigid_is_dynamic(&all->rigids.items[number]) && !all->rigids.items[number].asleep;
}

static bool is_working(const simulation *all, const joint *self) {
  return self->first >= 0 && (is_moving(all, self->first) || is_moving(all, self->second));
}

static void prepare(simulation *all, joint *self) {
  const joint_plan *plan = &self->plan;
  cpBody *held = &all->rigids.items[self->first].mover;
  cpBody *base = self->second >= 0 ? &all->rigids.items[self->second].mover : &all->ground;
  cpVect on_base = within_reach(base, plan->on_b), on_held = within_reach(held, plan->on_a);
  switch (plan->kind) {
  case BRASA_JOINT_TYPE_SLIDER:
    lay_groove(&self->hold.groove, self, base, on_base);
    self->hold.groove.anchorB = on_held;
    // It pushes on the base beside wherever the held point has got to.
    if (cpvdistsq(held->p, base->p) * base->i_inv > 1e12 * base->m_inv) return;
    break;
  case BRASA_JOINT_TYPE_ROD:
    self->hold.pin.anchorA = on_base;
    self->hold.pin.anchorB = on_held;
    self->hold.pin.dist = plan->length;
    break;
  case BRASA_JOINT_TYPE_ROPE:
    self->hold.slide.anchorA = on_base;
    self->hold.slide.anchorB = on_held;
    self->hold.slide.max = plan->length;
    break;
  case BRASA_JOINT_TYPE_SPRING:
    self->hold.spring.anchorA = on_base;
    self->hold.spring.anchorB = on_held;
    tune_spring(&self->hold.spring, plan, 1 / (base->m_inv + held->m_inv), all->in->dt);
    break;
  default: self->hold.pivot.anchorA = on_base; self->hold.pivot.anchorB = on_held;
  }
  prepare_turning(all, self, base, held);
  enlist(all, &self->hold.any, base, held);
}

void joints_prepare(simulation *all) {
  all->constraints.count = 0;
  for (int32_t i = 0; i < all->joints.count; i++)
    if (is_working(all, &all->joints.items[i])) prepare(all, &all->joints.items[i]);
}

void joints_conclude(simulation *all) {
  for (int32_t i = 0; i < all->joints.count; i++) {
    joint *self = &all->joints.items[i];
    if (!is_working(all, self)) continue;
    self->force = fabs(cpConstraintGetImpulse(&self->hold.any)) / all->in->dt;
    if (isfinite(self->force + self->limit.jAcc + self->lock.jAcc + self->motor.jAcc)) continue;
    self->force = 0;
    initialize(self, self->plan.kind);
  }
}
