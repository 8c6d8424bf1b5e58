#include "rigid/simulation.h"

#include "core/numbers.h"

static ARRAY(simulation) simulations; // one for each scene on the stack, at most
static ARRAY(annex) annexes;          // by slot

simulation *simulation_find(brasa_world world) {
  for (int32_t i = 0; i < simulations.count; i++)
    if (simulations.items[i].world == world) return &simulations.items[i];
  return NULL;
}

static void free_simulation(simulation *self) {
  array_free(self->rigids);
  array_free(self->joints);
  array_free(self->touches);
  array_free(self->earlier);
  array_free(self->earlier_table);
  array_free(self->nearby);
  array_free(self->arbiters);
  array_free(self->constraints);
}

static void free_all(void) {
  for (int32_t i = 0; i < simulations.count; i++) free_simulation(&simulations.items[i]);
  array_free(simulations);
  array_free(annexes);
}

// The library's pointers to bodies are set again in each step, before they are read.
static void visit(state_pass *pass) {
  state_array(pass, annexes);
  state_array(pass, simulations);
  for (int32_t i = 0; i < simulations.count; i++) {
    simulation *self = &simulations.items[i];
    state_array(pass, self->rigids);
    state_array(pass, self->joints);
    state_array(pass, self->touches);
    state_scratch(pass, self->earlier);
    state_scratch(pass, self->earlier_table);
    state_scratch(pass, self->nearby);
    state_scratch(pass, self->arbiters);
    state_scratch(pass, self->constraints);
  }
}

simulation *simulation_make(brasa_world world) {
  if (simulation_find(world)) return simulation_find(world);
  state_keep(visit, free_all);
  outlines = &RIGID_OUTLINER;
  if (!pool_get(&entity_worlds, world) || !array_push(simulations, (simulation){.world = world})) return NULL;
  return &simulations.items[simulations.count - 1];
}

rigid *rigid_at(int32_t slot) {
  const body *self = body_at(slot);
  return self && self->outline ? &simulation_find(self->world)->rigids.items[self->outline - 1] : NULL;
}

annex *annex_at(int32_t slot, bool make) {
  if (slot > 0 && slot < annexes.count) return &annexes.items[slot];
  if (!make) return NULL;
  state_keep(visit, free_all);
  if (!entities_has_slot(slot)) {
    error_set("there is no entity in slot %d", slot);
    return NULL;
  }
  if (!array_reserve(annexes, slot + 1)) return NULL;
  while (annexes.count <= slot) annexes.items[annexes.count++] = (annex){0};
  return &annexes.items[slot];
}

static cpVect within_world(cpVect place) {
  const double limit = BRASA_BODY_PLACE_LIMIT;
  return cpv(clamp(place.x, -limit, limit), clamp(place.y, -limit, limit));
}

void rigid_outline(const rigid *self, outline *made) {
  const brasa_motion *motion = &motions[self->slot];
  outline_of_form(made, &self->shape, within_world(cpv(motion->x, motion->y)), poses[self->slot].angle);
}

brasa_status rigid_place(space *in, rigid *self, cpVect place, double angle) {
  body *stand_in = &bodies[self->slot];
  self->place = place = within_world(place);
  motions[self->slot].x = stand_in->shape.x = place.x;
  motions[self->slot].y = stand_in->shape.y = place.y;
  poses[self->slot].angle = self->mover.a = angle;
  self->mover.transform = cpTransformRigid(place, angle);
  self->mover.p = cpTransformPoint(self->mover.transform, self->mover.cog);
  rigid_outline(self, &self->edge);
  area bounds = self->edge.bounds;
  stand_in->shape.half_width = greater(place.x - bounds.left, bounds.right - place.x);
  stand_in->shape.half_height = greater(place.y - bounds.top, bounds.bottom - place.y);
  stand_in->changed = true;
  return broad_set(self->sensor ? &in->triggers : &in->solids, self->slot, bounds);
}

// Gives a form, its centre of mass and its moment for a mass of 1.
static brasa_status make_form(form *made, cpVect *centre, double *moment, double radius, const double *points,
                              int32_t count) {
  if (radius > 0) {
    radius = clamp(radius, 0.1, BRASA_RIGID_SIZE_LIMIT);
    *made = (form){.radius = radius, .extent = radius, .girth = radius, .surface = cpAreaForCircle(0, radius)};
    *centre = cpvzero;
    *moment = cpMomentForCircle(1, 0, radius, cpvzero);
    return BRASA_OK;
  }
  if (count < 3 || count > BRASA_RIGID_CORNER_LIMIT)
    return fail("a polygon needs 3 to %d corners", BRASA_RIGID_CORNER_LIMIT);
  *made = (form){.girth = BRASA_RIGID_SIZE_LIMIT};
  const double limit = BRASA_RIGID_SIZE_LIMIT;
  for (int32_t i = 0; i < count; i++)
    made->corners[i] = cpv(clamp(points[i * 2], -limit, limit), clamp(points[i * 2 + 1], -limit, limit));
  made->count = cpConvexHull(count, made->corners, made->corners, NULL, 0.001);
  made->surface = made->count < 3 ? 0 : cpAreaForPoly(made->count, made->corners, 0);
  if (!(made->surface > 0.001)) return fail("a polygon needs an area");
  *centre = cpCentroidForPoly(made->count, made->corners);
  *moment = cpMomentForPoly(1, made->count, made->corners, cpvneg(*centre), 0);
  for (int32_t i = 0; i < made->count; i++) {
    cpVect from = made->corners[i], next = made->corners[(i + 1) % made->count];
    made->extent = greater(made->extent, cpvdist(from, *centre));
    made->girth = lesser(made->girth, cpvdist(cpClosetPointOnSegment(*centre, from, next), *centre));
  }
  return BRASA_OK;
}

static void forget(simulation *all, int32_t number) {
  rigid *gap = &all->rigids.items[number], *last = &all->rigids.items[--all->rigids.count];
  if (gap == last) return;
  *gap = *last;
  bodies[gap->slot].outline = number + 1;
}

brasa_status brasa_rigid_set_body(brasa_world world, int32_t slot, brasa_body_type kind, double radius,
                                  const double *points, int32_t points_count, double density, double mass,
                                  bool fixed_rotation, bool sensor, int32_t group, int32_t mask) {
  form shape;
  cpVect centre;
  double moment;
  simulation *all = simulation_make(world);
  if (!all || !make_form(&shape, &centre, &moment, radius, points, points_count / 2) ||
      !array_reserve(all->rigids, all->rigids.count + 1))
    return 0;
  body *stand_in = body_at(slot);
  if (stand_in && !stand_in->outline) return fail("an entity with a 'body' cannot have the component 'rigid' too");
  if (stand_in && stand_in->world != world) return fail("this body belongs to another scene");
  int32_t number = stand_in ? stand_in->outline : all->rigids.count + 1;
  if (stand_in) stand_in->outline = 0;
  if (!brasa_physics_set_body(world, slot, shape.extent, shape.extent, BRASA_BODY_TYPE_STATIC, sensor, false, 0, group,
                              mask)) {
    if (number <= all->rigids.count) forget(all, number - 1);
    return 0;
  }
  bodies[slot].outline = number;
  if (number > all->rigids.count)
    all->rigids.items[all->rigids.count++] = (rigid){.slot = slot, .serial = bodies[slot].serial};
  rigid *self = &all->rigids.items[number - 1];
  self->type = (uint8_t)kind;
  self->sensor = sensor;
  self->group = group;
  self->mask = mask;
  self->shape = shape;
  self->mass = clamp(mass > 0 ? mass : density * shape.surface, 1e-6, 1e15);
  self->mover.cog = centre;
  self->mover.m_inv = rigid_is_dynamic(self) ? 1 / self->mass : 0;
  self->moment = fixed_rotation || !rigid_is_dynamic(self) ? INFINITY : self->mass * greater(moment, 0.001);
  self->mover.i_inv = 1 / self->moment;
  rigid_wake(self);
  return rigid_place(space_find(world), self, cpv(motions[slot].x, motions[slot].y), poses[slot].angle);
}

void brasa_rigid_set_material(int32_t slot, double friction, double bounce, double gravity_scale, double damping,
                              double spin_damping) {
  rigid *self = rigid_at(slot);
  if (!self) return;
  self->friction = clamp(friction, 0, 1e6);
  self->bounce = clamp(bounce, 0, 1);
  self->gravity_scale = clamp(gravity_scale, -1e6, 1e6);
  self->damping = greater(damping, 0);
  self->spin_damping = greater(spin_damping, 0);
  rigid_wake(self);
}

void brasa_rigid_remove_body(int32_t slot) {
  if (!rigid_at(slot)) return;
  forget(simulation_find(bodies[slot].world), rigid_number(slot));
  bodies[slot].outline = 0;
  brasa_physics_remove_body(slot);
}

void brasa_rigid_finish(brasa_world world) {
  simulation *all = simulation_find(world);
  if (!all) return;
  while (all->rigids.count > 0 && space_find(world))
    brasa_rigid_remove_body(all->rigids.items[all->rigids.count - 1].slot);
  for (int32_t i = 0; i < all->joints.count; i++) annexes.items[all->joints.items[i].slot].joint = 0;
  free_simulation(all);
  *all = simulations.items[--simulations.count];
}

static rigid *rigid_get(int32_t slot) {
  rigid *self = rigid_at(slot);
  if (!self) error_set("this entity has no component 'rigid'");
  return self;
}

brasa_status brasa_rigid_measure(int32_t slot, double *mass, double *surface) {
  const rigid *self = rigid_get(slot);
  if (!self) return 0;
  *mass = self->mass;
  *surface = self->shape.surface;
  return BRASA_OK;
}

bool brasa_rigid_is_asleep(int32_t slot) {
  const rigid *self = rigid_at(slot);
  return self && self->asleep;
}

double brasa_rigid_spin(int32_t slot) {
  const rigid *self = rigid_at(slot);
  return self ? self->mover.w : 0;
}

void brasa_rigid_set_spin(int32_t slot, double spin) {
  rigid *self = rigid_at(slot);
  if (!self || self->mover.w == spin) return;
  self->mover.w = clamp(spin, -BRASA_RIGID_SPIN_LIMIT, BRASA_RIGID_SPIN_LIMIT);
  rigid_wake(self);
}

static double within_reason(double amount) { return clamp(amount, -1e30, 1e30); }

brasa_status brasa_rigid_push(int32_t slot, bool impulse, double push_x, double push_y, double twist, bool centred,
                              double x, double y) {
  rigid *self = rigid_get(slot);
  if (!self) return 0;
  cpBody *mover = &self->mover;
  brasa_motion *motion = &motions[slot];
  cpVect push = {within_reason(push_x), within_reason(push_y)};
  cpVect centre = cpvadd(cpv(motion->x, motion->y), cpvrotate(mover->cog, cpvforangle(poses[slot].angle)));
  twist = within_reason(twist) + (centred ? 0 : cpvcross(within_world(cpvsub(cpv(x, y), centre)), push));
  if (!rigid_is_dynamic(self) || (cpveql(push, cpvzero) && twist == 0)) return BRASA_OK;
  if (impulse) {
    motion->vx = within_reason(motion->vx + push.x * mover->m_inv);
    motion->vy = within_reason(motion->vy + push.y * mover->m_inv);
    brasa_rigid_set_spin(slot, mover->w + twist * mover->i_inv);
  } else {
    mover->f = cpvadd(mover->f, push);
    mover->t += twist;
  }
  rigid_wake(self);
  return BRASA_OK;
}

brasa_status brasa_rigid_set_swept_mass(int32_t slot, double mass) {
  annex *extra = annex_at(slot, true);
  if (extra) extra->swept_mass = mass > 0 ? clamp(mass, 1e-6, 1e15) : 0;
  return extra != NULL;
}
