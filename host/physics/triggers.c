#include "physics/triggers.h"

#include <string.h>

#include "physics/obstacles.h"

typedef struct {
  space *in;
  int32_t slot;
} search;

static bool has_moved(const body *self) { return self->shape.x != self->start_x || self->shape.y != self->start_y; }

static bool is_active(const body *self) { return self->changed || self->last_corner || has_moved(self); }

static int32_t *table_place(space *in, member first, identity second) {
  for (uint32_t place = pair_hash(first.serial, &second);; place++) {
    int32_t *entry = &in->overlap_table.items[place & (uint32_t)(in->overlap_table.count - 1)];
    if (*entry == 0) return entry;
    const overlap *known = &in->overlaps.items[*entry - 1];
    if (known->first.serial == first.serial && memcmp(&known->second, &second, sizeof second) == 0) return entry;
  }
}

static brasa_status fill_table(space *in) {
  int32_t size = 16;
  while (size < in->overlaps.count * 4) size *= 2;
  if (!array_reserve(in->overlap_table, size)) return 0;
  in->overlap_table.count = size;
  memset(in->overlap_table.items, 0, (size_t)size * sizeof *in->overlap_table.items);
  for (int32_t i = 0; i < in->overlaps.count; i++)
    *table_place(in, in->overlaps.items[i].first, in->overlaps.items[i].second) = i + 1;
  return BRASA_OK;
}

static brasa_status begin_overlap(space *in, overlap begun, brasa_contact contact) {
  if (in->overlaps.count == BRASA_CONTACT_LIMIT)
    return fail("more than %d overlaps with triggers: use groups and masks to keep bodies apart", BRASA_CONTACT_LIMIT);
  // With room for every number among the spare ones, ending an overlap cannot fail.
  if (!array_reserve(in->overlaps, in->overlaps.count + 1) || !array_reserve(in->spare_numbers, in->highest_number + 1))
    return 0;
  begun.number = in->spare_numbers.count ? in->spare_numbers.items[--in->spare_numbers.count] : ++in->highest_number;
  in->overlaps.items[in->overlaps.count++] = begun;
  contact.event = BRASA_CONTACT_ENTER;
  contact.slot = begun.first.slot;
  contact.pair = begun.number;
  space_report(in, contact);
  return BRASA_OK;
}

static void note_overlap(space *in, int32_t slot, obstacle found, double time, bool lasts) {
  // Two bodies are always named in one order: the trigger first, or else the older.
  const body *other = &bodies[found.who.slot > 0 ? found.who.slot : slot];
  if (found.who.slot > 0 &&
      (other->trigger != bodies[slot].trigger ? other->trigger : other->serial < bodies[slot].serial)) {
    int32_t first = found.who.slot;
    found = obstacle_of(slot);
    slot = first;
  }
  if (in->overlaps.count * 2 >= in->overlap_table.count && !fill_table(in)) in->failed = true;
  if (in->failed) return;
  member first = {slot, bodies[slot].serial};
  int32_t *entry = table_place(in, first, found.who);
  if (*entry) {
    in->overlaps.items[*entry - 1].lasts |= lasts;
    return;
  }
  brasa_contact contact = obstacle_contact(&found);
  contact.time = time;
  if (begin_overlap(in, (overlap){first, found.who, 0, lasts}, contact))
    *entry = in->overlaps.count;
  else
    in->failed = true;
}

// The point of a body's path before `after`, which is its start once `after` has no earlier corner.
static corner corner_before(const space *in, const body *self, corner after) {
  return after.previous ? in->corners.items[after.previous - 1] : (corner){self->start_x, self->start_y, -1};
}

static corner path_end(const body *self) { return (corner){self->shape.x, self->shape.y, self->last_corner}; }

static double span(corner from, corner to) { return fabs(to.x - from.x) + fabs(to.y - from.y); }

// When in the step a body's path first overlaps a piece that went straight by `dx, dy` to where it is, or -1.
static double first_overlap(const space *in, const body *self, const tile_piece *piece, double dx, double dy,
                            double skin) {
  double length = 0, first = -1, end = 1;
  for (corner to = path_end(self); to.previous >= 0; to = corner_before(in, self, to))
    length += span(corner_before(in, self, to), to);
  for (corner to = path_end(self); to.previous >= 0; to = corner_before(in, self, to)) {
    corner from = corner_before(in, self, to);
    double start = from.previous < 0 || length == 0 ? 0 : end - span(from, to) / length;
    box moving = {from.x + dx * (1 - start), from.y + dy * (1 - start), self->shape.half_width,
                  self->shape.half_height};
    impact at;
    outcome result =
        sweep_piece(moving, to.x + dx * (1 - end) - moving.x, to.y + dy * (1 - end) - moving.y, piece, skin, &at);
    if (result != MISSES && at.order < 1) first = start + (end - start) * at.time;
    end = start;
  }
  return first;
}

static void try_body(space *in, int32_t slot, const obstacle *found) {
  const body *self = &bodies[slot], *other = &bodies[found->who.slot];
  if (!masks_agree(self, other) || (self->type == BRASA_BODY_TYPE_STATIC && other->type == BRASA_BODY_TYPE_STATIC))
    return;
  // A trigger's path is straight, so the other's is followed, unless that one stands still and may be a ramp.
  const body *straight = self->trigger ? self : other, *bent = self->trigger ? other : self;
  if (bent->type == BRASA_BODY_TYPE_STATIC) {
    bent = straight;
    straight = self->trigger ? other : self;
  }
  tile_piece piece = body_piece(straight, straight->shape);
  bool lasts = overlaps_piece(bent->shape, &piece, SKIN);
  double time = first_overlap(in, bent, &piece, straight->shape.x - straight->start_x,
                              straight->shape.y - straight->start_y, SKIN);
  if (lasts || time >= 0) note_overlap(in, slot, *found, time >= 0 ? time : 1, lasts);
}

static bool senses_tile(const body *self, const obstacle *found) {
  return found->who.trigger || (self->trigger && found->solid && !found->one_way);
}

static void try_tile(space *in, int32_t slot, const obstacle *found) {
  const body *self = &bodies[slot];
  if (!senses_tile(self, found)) return;
  // A solid body cannot get into a solid tile, so there touching counts.
  body grown = *self;
  if (found->solid && !self->trigger) {
    grown.shape.half_width += SKIN * 2;
    grown.shape.half_height += SKIN * 2;
  }
  bool lasts = overlaps_piece(grown.shape, &found->piece, SKIN);
  double time = first_overlap(in, &grown, &found->piece, 0, 0, SKIN);
  if (lasts || time >= 0) note_overlap(in, slot, *found, time >= 0 ? time : 1, lasts);
}

static void try_outline(space *in, int32_t slot, const obstacle *found) {
  const body *self = &bodies[slot];
  int32_t other = found->who.slot;
  if (!(other > 0 ? masks_agree(self, &bodies[other]) : senses_tile(self, found))) return;
  bool passed, touches = other <= 0 && found->solid && !self->trigger;
  bool lasts = outlines->overlaps(slot, other, &found->piece, touches ? -OUTLINE_TOUCH : SKIN, &passed);
  if (lasts || passed) note_overlap(in, slot, *found, 1, lasts);
}

static void try_obstacle(const obstacle *found, void *context) {
  const search *asked = context;
  if (bodies[asked->slot].outline || (found->who.slot > 0 && bodies[found->who.slot].outline))
    try_outline(asked->in, asked->slot, found);
  else
    (found->who.slot > 0 ? try_body : try_tile)(asked->in, asked->slot, found);
}

static area path_area(const space *in, const body *self) {
  area bounds = box_area(self->shape);
  for (corner to = path_end(self); to.previous >= 0;) {
    to = corner_before(in, self, to);
    bounds = area_around(bounds, box_area((box){to.x, to.y, self->shape.half_width, self->shape.half_height}));
  }
  return self->outline ? area_grown(bounds, OUTLINE_TOUCH) : bounds;
}

static bool has_trigger_tiles(const space *in) {
  for (int32_t i = 0; i < in->grids.count; i++) {
    const tile_grid *grid = in->grids.items[i].grid;
    for (int32_t shape = 0; shape < grid->shapes.count; shape++)
      if (grid->shapes.items[shape].trigger) return true;
  }
  return false;
}

// Only a body that has moved or changed looks for other bodies. Tiles may change at any time.
static void find_overlaps(space *in) {
  bool trigger_tiles = has_trigger_tiles(in);
  if (!trigger_tiles && in->triggers.count == 0) return;
  for (int32_t i = 0; i < in->members.count && !in->failed && !space_is_swamped(in); i++) {
    int32_t slot = in->members.items[i].slot;
    const body *self = &bodies[slot];
    int sorts = is_active(self) ? TRIGGER_BODIES | (self->trigger ? SOLID_BODIES : 0) : 0;
    if (in->grids.count && (trigger_tiles || self->trigger) &&
        (self->type != BRASA_BODY_TYPE_STATIC || self->outline) && (self->mask & BRASA_TILE_GROUP))
      sorts |= TILES;
    if (sorts) obstacles_visit(in, path_area(in, self), sorts, slot, try_obstacle, &(search){in, slot});
  }
}

static bool both_exist(const overlap *known) {
  return is_present(known->first.slot, known->first.serial) &&
         (known->second.slot <= 0 || is_present(known->second.slot, known->second.serial));
}

static void end_overlaps(space *in) {
  int32_t kept = 0;
  for (int32_t i = 0; i < in->overlaps.count; i++) {
    overlap known = in->overlaps.items[i];
    if (known.lasts && both_exist(&known)) {
      in->overlaps.items[kept++] = known;
      continue;
    }
    space_report(in, (brasa_contact){.event = BRASA_CONTACT_EXIT, .pair = known.number});
    in->spare_numbers.items[in->spare_numbers.count++] = known.number;
  }
  if (kept < in->overlaps.count) in->overlap_table.count = 0;
  in->overlaps.count = kept;
  in->lost_bodies = false;
}

static int by_time(const void *left, const void *right) {
  const brasa_contact *a = left, *b = right;
  return a->time != b->time ? (a->time < b->time ? -1 : 1) : a->pair - b->pair;
}

void triggers_update(space *in) {
  for (int32_t i = 0; i < in->overlaps.count; i++) {
    overlap *known = &in->overlaps.items[i];
    known->lasts =
        known->second.slot > 0 && !is_active(&bodies[known->first.slot]) && !is_active(&bodies[known->second.slot]);
  }
  int32_t first = in->contacts.count;
  find_overlaps(in);
  if (in->contacts.count > first + 1)
    qsort(in->contacts.items + first, (size_t)(in->contacts.count - first), sizeof *in->contacts.items, by_time);
  end_overlaps(in);
}

void triggers_forget_removed(space *in) {
  if (in->lost_bodies) end_overlaps(in);
}
