#include "rigid/touches.h"

#include <string.h>

#include "physics/travel.h"
#include "rigid/joints.h"
#include "rigid/walkers.h"

// How far beside a face a neighbour is looked for.
static const double PROBE = 0.01;

enum { DIRECTIONS = 16 };

static int32_t *table_place(simulation *all, const touch *key) {
  const identity *other = &key->other;
  for (uint32_t place = pair_hash(key->serial, other);; place++) {
    int32_t *entry = &all->earlier_table.items[place & (uint32_t)(all->earlier_table.count - 1)];
    if (*entry == 0) return entry;
    const touch *known = &all->earlier.items[*entry - 1];
    if (known->serial == key->serial && memcmp(&known->other, other, sizeof *other) == 0 &&
        cpveql(known->tile, key->tile))
      return entry;
  }
}

static brasa_status begin_list(simulation *all) {
  touch_list spare = all->earlier;
  all->earlier = all->touches;
  all->touches = spare;
  all->touches.count = 0;
  int32_t size = 16;
  while (size < all->earlier.count * 3) size *= 2;
  if (!array_reserve(all->earlier_table, size)) return 0;
  all->earlier_table.count = size;
  memset(all->earlier_table.items, 0, (size_t)size * sizeof *all->earlier_table.items);
  for (int32_t i = 0; i < all->earlier.count; i++) *table_place(all, &all->earlier.items[i]) = i + 1;
  return BRASA_OK;
}

static const touch *earlier_touch(simulation *all, const touch *key) {
  int32_t entry = *table_place(all, key);
  return entry ? &all->earlier.items[entry - 1] : NULL;
}

static void list_touch(simulation *all, const touch *made) {
  if (all->touches.count == BRASA_RIGID_TOUCH_LIMIT) {
    error_set("more than %d touches of rigid bodies: use groups and masks to keep them apart", BRASA_RIGID_TOUCH_LIMIT);
    all->in->failed = true;
  } else if (!array_push(all->touches, *made)) {
    all->in->failed = true;
  }
  all->rigids.items[made->first].touches++;
  if (made->second >= 0) all->rigids.items[made->second].touches++;
}

static void add_touch(simulation *all, touch *made, const touch *before, const meeting *found) {
  const bool paired = made->second >= 0;
  rigid *first = &all->rigids.items[made->first], *second = paired ? &all->rigids.items[made->second] : NULL;
  bool disturbs =
      !before || !cpveql(made->surface_speed, cpvzero) || (paired && !second->asleep && !second->mover.m_inv);
  made->count = found->count;
  made->normal = found->normal;
  made->pressed = before && before->pressed;
  for (int32_t i = 0; i < found->count; i++) {
    struct cpContact *point = &made->points[i];
    point->r1 = cpvsub(found->first[i], first->mover.p);
    point->r2 = paired ? cpvsub(found->second[i], second->mover.p) : cpvzero;
    made->gaps[i] = found->gaps[i];
  }
  for (int32_t old = 0; before && old < before->count; old++) {
    // Each earlier point hands its impulse to the nearest new one, so that none is lost or doubled.
    const struct cpContact *known = &before->points[old];
    int32_t heir =
        found->count > 1 && cpvdistsq(made->points[1].r1, known->r1) < cpvdistsq(made->points[0].r1, known->r1);
    made->points[heir].jnAcc += known->jnAcc;
    made->points[heir].jtAcc += known->jtAcc;
    disturbs |= known->jnAcc > 0 && fabs(before->gaps[old] - made->gaps[heir]) > TOUCH_SLOP;
  }
  if (disturbs && rigid_is_dynamic(first)) rigid_wake(first);
  if (disturbs && paired && rigid_is_dynamic(second)) rigid_wake(second);
  list_touch(all, made);
}

// How far turning may bring a body's edge in this step.
static double swing(const simulation *all, const rigid *self) {
  return self->shape.radius > 0 ? 0 : lesser(fabs(self->mover.w) * all->in->dt, 1) * self->shape.extent;
}

static bool pair_meets(const simulation *all, const rigid *first, const rigid *second, meeting *found) {
  cpVect way = cpvsub(first->way, second->way);
  double margin = TOUCH_MARGIN + swing(all, first) + swing(all, second);
  return first->swept ? walker_approach(all, first, second, way, margin, found)
                      : outlines_approach(&first->edge, &second->edge, way, margin, found);
}

static void try_pair(simulation *all, int32_t one, int32_t two) {
  rigid *first = &all->rigids.items[one], *second = &all->rigids.items[two];
  if (!(first->mask & second->group) || !(second->mask & first->group) || joints_keep_apart(all, one, two)) return;
  meeting found;
  bool asleep = first->asleep && second->asleep;
  if (!asleep && !pair_meets(all, first, second, &found)) return;
  touch made = {.serial = first->serial, .other = {.slot = second->slot, .serial = second->serial}};
  const touch *before = earlier_touch(all, &made);
  if (asleep && !before) return;
  if (asleep) made = *before;
  made.first = one;
  made.second = two;
  made.friction = sqrt(first->friction * second->friction);
  made.bounce = greater(first->bounce, second->bounce);
  if (asleep)
    list_touch(all, &made);
  else
    add_touch(all, &made, before, &found);
}

// Of two bodies, the one that reaches farther looks for the other, and the older is first in their touch.
static void try_neighbour(simulation *all, int32_t number, int32_t other) {
  const rigid *self = &all->rigids.items[number], *them = &all->rigids.items[other];
  bool older = self->serial < them->serial;
  bool reaches_less = self->reach == them->reach ? !older : self->reach < them->reach;
  if (!self->swept && them->type != BRASA_BODY_TYPE_STATIC && reaches_less) return;
  if (self->swept || (rigid_is_dynamic(self) && (older || !rigid_is_dynamic(them))))
    try_pair(all, number, other);
  else if (rigid_is_dynamic(them))
    try_pair(all, other, number);
}

typedef struct {
  const body *seeker;
  cpVect at, normal;
  bool at_corner, covered;
} probe;

static void try_cover(const obstacle *found, void *context) {
  probe *asked = context;
  const tile_piece *piece = &found->piece;
  if (asked->covered || obstacle_dynamic(found) || !travel_is_blocked(asked->seeker, found, 0, -1)) return;
  if (!asked->at_corner) {
    asked->covered = !found->one_way && piece_holds(piece, asked->at.x, asked->at.y);
    return;
  }
  if (piece_distance(piece, asked->at.x, asked->at.y) > PROBE) return;
  outline edge;
  outline_of_piece(&edge, piece);
  for (int32_t i = 0; i < edge.count; i++)
    asked->covered |= cpvdot(cpvsub(edge.sides[i].v0, asked->at), asked->normal) > PROBE;
}

// Whether a meeting is with a face or a corner that a neighbouring piece covers, as at a join in a floor.
static bool is_covered(simulation *all, const rigid *self, const outline *edge, const meeting *met) {
  probe asked = {.seeker = &bodies[self->slot], .normal = cpvneg(met->normal), .at_corner = true};
  asked.at = met->second[met->count > 1 && met->gaps[1] < met->gaps[0]];
  for (int32_t i = 0; i < edge->count; i++) {
    if (cpvdot(edge->sides[i].n, asked.normal) < 1 - 1e-9) continue;
    cpVect from = outline_side_start(edge, i), to = edge->sides[i].v0;
    cpVect middle = cpvlerp(met->second[0], met->second[met->count - 1], 0.5);
    middle = cpClosetPointOnSegment(middle, cpvlerpconst(from, to, PROBE), cpvlerpconst(to, from, PROBE));
    asked.at = cpvadd(middle, cpvmult(asked.normal, PROBE));
    asked.at_corner = false;
  }
  obstacles_visit(all->in, box_area((box){asked.at.x, asked.at.y, PROBE, PROBE}), SOLID_BODIES | TILES, self->slot,
                  try_cover, &asked);
  return asked.covered;
}

// A corner that comes down on a join may be nearest to covered sides of both pieces. It meets an open side instead.
static bool meet_open_side(simulation *all, const rigid *self, const outline *edge, double margin, meeting *met) {
  for (int32_t i = 0; i < edge->count; i++)
    if (cpvdot(cpvsub(self->mover.p, edge->sides[i].v0), edge->sides[i].n) > 0 &&
        outline_meets_side(&self->edge, edge, i, margin, met) && !is_covered(all, self, edge, met))
      return true;
  return false;
}

// Takes a body whose centre is in the ground out of it, against gravity.
static bool unearth(const simulation *all, const rigid *self, const obstacle *found, meeting *met) {
  cpVect centre = self->mover.p;
  if (self->swept || found->one_way || !piece_holds(&found->piece, centre.x, centre.y)) return false;
  double depth = -self->shape.girth;
  *met = (meeting){.count = 1, .normal = {0, all->gravity < 0 ? -1 : 1}, .first = {centre}, .gaps = {depth}};
  return true;
}

static void try_obstacle(simulation *all, int32_t number, obstacle *found) {
  const rigid *self = &all->rigids.items[number];
  const space *in = all->in;
  touch made = {.serial = self->serial, .other = found->who, .first = number, .second = -1, .owner = found->owner};
  cpVect way = self->way;
  if (found->who.slot <= 0) {
    brasa_contact tile = obstacle_contact(found);
    made.tile = cpv(tile.tile_x, tile.tile_y);
  } else if (!self->swept) {
    // A platform has had its turn, and has pushed the swept bodies.
    const body *other = &bodies[found->who.slot];
    cpVect gone = {other->shape.x - other->start_x, other->shape.y - other->start_y};
    found->piece = body_piece(other, at_start(other));
    made.surface_speed = cpvmult(gone, 1 / in->dt);
    way = cpvsub(way, gone);
  }
  outline edge;
  meeting met;
  outline_of_piece(&edge, &found->piece);
  double margin = TOUCH_MARGIN + swing(all, self);
  if (!outlines_approach(&self->edge, &edge, way, margin, &met)) return;
  if (cpveql(made.surface_speed, cpvzero) && is_covered(all, self, &edge, &met) &&
      !meet_open_side(all, self, &edge, margin + cpvlength(way), &met) && !unearth(all, self, found, &met))
    return;
  const touch *before = earlier_touch(all, &made);
  if (!travel_is_blocked(&bodies[self->slot], found, -met.normal.x, -met.normal.y) ||
      (found->one_way && met.gap < -TOUCH_MARGIN && !before))
    return;
  if (self->swept) walker_level(all, self, &met);
  made.friction = self->friction;
  made.bounce = self->bounce;
  add_touch(all, &made, before, &met);
}

static void note_obstacle(const obstacle *found, void *context) {
  simulation *all = context;
  if (found->solid && !array_push(all->nearby, *found)) all->in->failed = true;
}

static void search_around(simulation *all, int32_t number, double farthest) {
  space *in = all->in;
  const rigid *self = &all->rigids.items[number];
  area bounds = self->edge.bounds;
  double reach = self->reach + (self->swept ? farthest : self->reach) + TOUCH_MARGIN;
  all->nearby.count = 0;
  for (int32_t i = 0, count = broad_find(&in->solids, broad_edges(area_grown(bounds, reach)), self->slot); i < count;
       i++) {
    int32_t slot = in->solids.found.items[i];
    if (bodies[slot].outline) {
      try_neighbour(all, number, rigid_number(slot));
    } else if (bodies[slot].type != BRASA_BODY_TYPE_DYNAMIC) {
      obstacle found = obstacle_of(slot);
      note_obstacle(&found, all);
    }
  }
  if (!rigid_is_dynamic(self)) return;
  if (self->mask & BRASA_TILE_GROUP) {
    area end = {bounds.left + self->way.x, bounds.top + self->way.y, bounds.right + self->way.x,
                bounds.bottom + self->way.y};
    obstacles_visit(in, area_grown(area_around(bounds, end), TOUCH_MARGIN + swing(all, self)), TILES, 0, note_obstacle,
                    all);
  }
  for (int32_t i = 0; i < all->nearby.count; i++) try_obstacle(all, number, &all->nearby.items[i]);
}

void touches_find(simulation *all) {
  space *in = all->in;
  in->failed |= !begin_list(all);
  double farthest = 0;
  for (int32_t i = 0; i < all->rigids.count; i++) {
    rigid *self = &all->rigids.items[i];
    self->reach = cpvlength(self->way) + swing(all, self);
    farthest = greater(farthest, self->reach);
    self->touches_before = self->touches;
    self->touches = 0;
  }
  walkers_add(all, farthest + TOUCH_MARGIN);
  in->ignores_outlines = true;
  for (int32_t i = 0; i < all->rigids.count && !in->failed && !space_is_swamped(in); i++)
    if (!all->rigids.items[i].sensor && all->rigids.items[i].type != BRASA_BODY_TYPE_STATIC)
      search_around(all, i, farthest);
  in->ignores_outlines = false;
  for (int32_t i = 0; i < all->rigids.count; i++) {
    rigid *self = &all->rigids.items[i];
    if (self->touches != self->touches_before && rigid_is_dynamic(self)) rigid_wake(self);
  }
}

// Tiles that face one way count as one surface. Gives whether the body was on that one already.
static bool slides_on(rigid *self, cpVect normal) {
  uint32_t direction = (uint32_t)(cpvtoangle(normal) / (2 * CP_PI) * DIRECTIONS + DIRECTIONS + 0.5) % DIRECTIONS;
  uint32_t around = 7U << (direction + DIRECTIONS - 1) % DIRECTIONS;
  bool known = (self->tile_sides | self->tile_sides_before) & (around | around >> DIRECTIONS);
  self->tile_sides |= (uint16_t)(1U << direction);
  return known;
}

static void report(simulation *all, touch *each) {
  rigid *self = &all->rigids.items[each->first];
  bool known = each->pressed;
  int32_t last = each->count - 1;
  each->pressed |= each->points[0].jnAcc > 0 || each->points[last].jnAcc > 0;
  if (!each->pressed) return;
  if (each->other.slot <= 0) known |= slides_on(self, each->normal);
  if (known || (self->swept && (each->second < 0 || walker_stands_on(all, self, each->normal)))) return;
  // So that its own move does not report the same.
  if (self->swept) bodies[self->slot].last_met = each->other.slot;
  cpVect at = cpvadd(self->mover.p, cpvlerp(each->points[0].r1, each->points[last].r1, 0.5));
  space_report(all->in, (brasa_contact){.event = BRASA_CONTACT_COLLISION,
                                        .slot = self->slot,
                                        .other = each->other.slot > 0 ? each->other.slot : 0,
                                        .column = each->other.column,
                                        .row = each->other.row,
                                        .trigger = each->other.trigger,
                                        .owner = each->owner,
                                        .tile_x = each->tile.x,
                                        .tile_y = each->tile.y,
                                        .x = at.x,
                                        .y = at.y,
                                        .nx = 0.0 - each->normal.x,
                                        .ny = 0.0 - each->normal.y});
}

void touches_report(simulation *all) {
  for (int32_t i = 0; i < all->rigids.count; i++) {
    rigid *self = &all->rigids.items[i];
    self->tile_sides_before = self->tile_sides;
    self->tile_sides = 0;
  }
  for (int32_t i = 0; i < all->touches.count; i++) report(all, &all->touches.items[i]);
}
