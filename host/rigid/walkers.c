#include "rigid/walkers.h"

#include "physics/travel.h"

// A swept body steps up this far onto or off a rigid one, because planks and crates never lie quite level.
static const double STEP = 2;

static bool is_standing(const space *in, const body *self) {
  return self->floor.serial && gravity_on(in, self) != 0 && motions[self - bodies].vy * down_for(in, self) >= 0;
}

static const body *floor_of(const space *in, const body *self) {
  int32_t slot = self->floor.slot;
  return is_standing(in, self) && slot > 0 && is_present(slot, self->floor.serial) ? &bodies[slot] : NULL;
}

// How far its floor takes it in this step.
static cpVect carriage(const simulation *all, const body *self) {
  const body *floor = floor_of(all->in, self);
  if (!floor) return cpvzero;
  if (!floor->outline) return cpv(floor->shape.x - floor->start_x, 0);
  const rigid *under = &all->rigids.items[floor->outline - 1];
  if (under->type == BRASA_BODY_TYPE_STATIC) return cpvzero;
  cpVect feet = {self->shape.x, self->shape.y + self->shape.half_height * down_for(all->in, self)};
  feet.x = cpfclamp(feet.x, under->edge.bounds.left, under->edge.bounds.right);
  cpVect turning = cpvmult(cpvperp(cpvsub(feet, under->mover.p)), under->shape.radius > 0 ? 0 : under->mover.w);
  // The entity has its velocity without this step's gravity, which the rider has already.
  cpVect speed = {motions[under->slot].vx, motions[under->slot].vy};
  return cpvmult(cpvadd(cpvclamp(speed, BRASA_RIGID_SPEED_LIMIT), turning), all->in->dt);
}

static bool is_near_rigid(space *in, int32_t slot, double reach) {
  int32_t count = broad_find(&in->solids, broad_edges(area_grown(box_area(bodies[slot].shape), reach)), slot);
  for (int32_t i = 0; i < count; i++)
    if (bodies[in->solids.found.items[i]].outline) return true;
  return false;
}

void walkers_add(simulation *all, double reach) {
  space *in = all->in;
  for (int32_t i = 0; i < in->members.count && !space_is_swamped(in); i++) {
    int32_t slot = in->members.items[i].slot;
    const body *self = &bodies[slot];
    if (self->type != BRASA_BODY_TYPE_DYNAMIC || self->trigger) continue;
    cpVect way = cpvadd(cpvmult(cpv(motions[slot].vx, motions[slot].vy), in->dt), carriage(all, self));
    way = cpvclamp(way, BRASA_RIGID_SPEED_LIMIT * in->dt);
    if (!is_near_rigid(in, slot, reach + cpvlength(way))) continue;
    const annex *extra = annex_at(slot, false);
    double surface = greater(self->shape.half_width * self->shape.half_height * 4, 1e-6);
    rigid made = {.slot = slot, .serial = self->serial, .swept = true, .group = self->group, .mask = self->mask};
    made.type = BRASA_BODY_TYPE_DYNAMIC;
    made.way = way;
    made.reach = cpvlength(way);
    made.bounce = self->bounce;
    made.shape.girth = lesser(self->shape.half_width, self->shape.half_height);
    made.mover.m_inv = 1 / (extra && extra->swept_mass > 0 ? extra->swept_mass : surface);
    made.mover.p = cpv(self->shape.x, self->shape.y);
    made.mover.v = cpvmult(way, 1 / in->dt);
    tile_piece piece = box_piece(self->shape);
    outline_of_piece(&made.edge, &piece);
    if (!array_push(all->rigids, made)) in->failed = true;
  }
}

bool walker_stands_on(const simulation *all, const rigid *self, cpVect normal) {
  const body *walker = &bodies[self->slot];
  return gravity_on(all->in, walker) != 0 && is_floor_for(all->in, walker, -normal.x, -normal.y);
}

void walker_level(const simulation *all, const rigid *self, meeting *found) {
  if (!walker_stands_on(all, self, found->normal)) return;
  for (int32_t i = 0; i < found->count; i++) found->gaps[i] /= fabs(found->normal.y);
  found->normal = cpv(0, copysign(1, found->normal.y));
}

bool walker_approach(const simulation *all, const rigid *self, const rigid *other, cpVect way, double margin,
                     meeting *found) {
  const body *walker = &bodies[self->slot];
  outline edge;
  outline_shift(&edge, &other->edge, cpvzero);
  outline_flatten(&edge);
  if (!outlines_approach(&self->edge, &edge, way, margin, found)) return false;
  if (is_standing(all->in, walker) && !walker_stands_on(all, self, found->normal)) {
    double down = down_for(all->in, walker), feet = walker->shape.y * down + walker->shape.half_height;
    if (feet - lesser(found->second[0].y * down, found->second[found->count - 1].y * down) <= STEP &&
        (found->count > 1 || fabs(found->normal.y) < 0.3))
      return false;
  }
  walker_level(all, self, found);
  // A ball does not roll out from under a rider, who could not follow it.
  if (other->shape.radius > 0) found->second[0] = found->second[1] = other->mover.p;
  return true;
}

typedef struct {
  const space *in;
  const body *self;
  bool rides;
} footing;

static bool is_footing(sweep *way, const obstacle *found, outcome result, const impact *at) {
  const footing *asked = way->context;
  return result == HITS && (asked->rides || (found->who.slot > 0 && bodies[found->who.slot].outline)) &&
         is_floor_for(asked->in, asked->self, at->nx, at->ny) && travel_is_blocked(asked->self, found, at->nx, at->ny);
}

static void displace(space *in, int32_t slot, travel_cause cause, cpVect by) {
  in->ignores_outlines = true;
  travel_allow_pushes(in);
  travel(in, &(journey){.slot = slot, .cause = cause}, by.x, by.y);
  in->ignores_outlines = false;
}

static bool is_rigid_wall(sweep *way, const obstacle *found, outcome result, const impact *at) {
  const body *self = way->context;
  int32_t slot = found->who.slot;
  return result == HITS && bodies[slot].outline && slot != self->floor.slot && is_wall(at->nx, at->ny) &&
         travel_is_blocked(self, found, at->nx, at->ny);
}

// How much of a way across a rider can be carried before another rigid body stops it.
static double free_carriage(space *in, int32_t slot, double across) {
  body *self = &bodies[slot];
  sweep way = {.from = self->shape, .dx = across, .skin = SKIN, .sorts = SOLID_BODIES, .except = slot};
  way.from.half_height = greater(way.from.half_height - STEP, 0);
  way.stops = is_rigid_wall;
  way.context = self;
  return obstacles_sweep(in, &way) ? across * way.at.time : across;
}

// Puts a standing body on the highest floor of the stretch that it is about to walk. Its sweep brings it down again.
static void seat(simulation *all, int32_t slot) {
  space *in = all->in;
  body *self = &bodies[slot];
  const body *floor = floor_of(in, self);
  footing asked = {in, self, floor && floor->outline};
  cpVect carried = asked.rides ? carriage(all, self) : cpvzero;
  carried.x = free_carriage(in, slot, carried.x);
  double down = down_for(in, self),
         ahead = cpfclamp(motions[slot].vx * in->dt, -self->shape.half_width * 2, self->shape.half_width * 2);
  double lift = STEP + (asked.rides ? fabs(carried.y) + fabs(ahead) : 0);
  sweep way = {.from = self->shape, .skin = SKIN, .sorts = SOLID_BODIES | TILES, .except = slot};
  way.from.x += carried.x + ahead / 2;
  way.from.y -= lift * down;
  way.from.half_width += fabs(ahead) / 2;
  way.dy = (asked.rides ? 2 * lift : lift) * down;
  way.stops = is_footing;
  way.context = &asked;
  if (obstacles_sweep(in, &way)) {
    // It falls a little as it walks, which must not bring it below a ledge before it is over that.
    double fall = ahead != 0 ? lesser(fabs(motions[slot].vy) * in->dt, STEP) : 0;
    displace(in, slot, CARRIED, cpv(0, way.dy * way.at.time - (lift + fall) * down));
    self->on_slope = true;
  }
  displace(in, slot, CARRIED, cpv(carried.x, 0));
}

static void push_out(simulation *all, const touch *each) {
  const rigid *stand_in = &all->rigids.items[each->first], *other = &all->rigids.items[each->second];
  const body *self = &bodies[stand_in->slot], *floor = floor_of(all->in, self);
  box shape = self->shape;
  // A platform is yet to carry it.
  if (floor && !floor->outline) shape.x += carriage(all, self).x;
  tile_piece piece = box_piece(shape);
  outline mine, theirs;
  meeting found;
  outline_of_piece(&mine, &piece);
  outline_shift(&theirs, &other->edge, cpvzero);
  outline_flatten(&theirs);
  if (!outlines_meet(&mine, &theirs, 0, &found) || found.gap > -SKIN / 2) return;
  walker_level(all, stand_in, &found);
  displace(all->in, stand_in->slot, PUSHED, cpvmult(found.normal, lesser(found.gaps[0], found.gaps[found.count - 1])));
}

void walkers_settle(simulation *all) {
  int32_t first = all->rigids.count;
  while (first > 0 && all->rigids.items[first - 1].swept) first--;
  for (int32_t i = first; i < all->rigids.count; i++) {
    int32_t slot = all->rigids.items[i].slot;
    if (is_standing(all->in, &bodies[slot])) seat(all, slot);
  }
  for (int32_t i = 0; i < all->touches.count && first < all->rigids.count; i++)
    if (all->touches.items[i].first >= first && all->touches.items[i].second >= 0)
      push_out(all, &all->touches.items[i]);
  all->rigids.count = first;
}
