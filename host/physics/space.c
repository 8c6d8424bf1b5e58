#include "physics/space.h"

#include <string.h>

#include "core/numbers.h"

body *bodies;
const outliner *outlines;

static int32_t body_count, body_capacity;
static uint32_t last_serial;
static ARRAY(space *) spaces; // by the index of their world

space *space_find(brasa_world world) {
  space *found = pool_index(world) < spaces.count ? spaces.items[pool_index(world)] : NULL;
  return found && found->world == world ? found : NULL;
}

static void free_space(int32_t index) {
  space *in = spaces.items[index];
  if (!in) return;
  for (int32_t i = 0; i < in->members.count; i++) {
    member each = in->members.items[i];
    if (is_present(each.slot, each.serial)) bodies[each.slot] = (body){0};
  }
  for (int32_t i = 0; i < in->grids.count; i++) broad_free(&in->grids.items[i].loose);
  broad_free(&in->solids);
  broad_free(&in->triggers);
  array_free(in->members);
  array_free(in->grids);
  array_free(in->contacts);
  array_free(in->overlaps);
  array_free(in->overlap_table);
  array_free(in->spare_numbers);
  array_free(in->platforms);
  array_free(in->ahead);
  array_free(in->corners);
  free(in);
  spaces.items[index] = NULL;
}

static void free_all(void) {
  for (int32_t i = 0; i < spaces.count; i++) free_space(i);
  array_free(spaces);
  free(bodies);
  bodies = NULL;
  body_count = body_capacity = 0;
  last_serial = 0;
}

static void visit_space(state_pass *pass, space *in) {
  state_array(pass, in->members);
  broad_visit(pass, &in->solids);
  broad_visit(pass, &in->triggers);
  state_array(pass, in->grids);
  for (int32_t i = 0; i < in->grids.count; i++) {
    state_pointer(pass, &in->grids.items[i].grid);
    broad_visit(pass, &in->grids.items[i].loose);
  }
  state_array(pass, in->contacts);
  state_array(pass, in->overlaps);
  state_array(pass, in->overlap_table);
  state_array(pass, in->spare_numbers);
  state_array(pass, in->platforms);
  state_array(pass, in->ahead);
  state_array(pass, in->corners);
}

static void visit(state_pass *pass) {
  state_value(pass, last_serial);
  state_items(pass, &bodies, &body_count, &body_capacity, sizeof *bodies);
  state_array(pass, spaces);
  for (int32_t i = 0; i < spaces.count; i++) {
    state_block(pass, &spaces.items[i], sizeof(space));
    if (spaces.items[i]) visit_space(pass, spaces.items[i]);
  }
}

static space *find_or_make(brasa_world world) {
  if (space_find(world)) return space_find(world);
  int32_t index = pool_index(world);
  state_keep(visit, free_all);
  if (!pool_get(&entity_worlds, world) || !array_reserve(spaces, index + 1)) return NULL;
  while (spaces.count <= index) spaces.items[spaces.count++] = NULL;
  free_space(index);
  space *made = spaces.items[index] = calloc(1, sizeof *made);
  if (made)
    made->world = world;
  else
    error_set("out of memory");
  return made;
}

void brasa_physics_finish(brasa_world world) {
  if (space_find(world)) free_space(pool_index(world));
}

static uint32_t next_serial(void) { return last_serial = last_serial % (ANY_FLOOR - 1) + 1; }

body *body_at(int32_t slot) { return slot > 0 && slot < body_count && bodies[slot].serial ? &bodies[slot] : NULL; }

static broad_phase *phase_of(space *in, const body *self) { return self->trigger ? &in->triggers : &in->solids; }

brasa_status space_follow_entity(space *in, int32_t slot) {
  body *self = &bodies[slot];
  self->shape.x = clamp(motions[slot].x, -BRASA_BODY_PLACE_LIMIT, BRASA_BODY_PLACE_LIMIT);
  self->shape.y = clamp(motions[slot].y, -BRASA_BODY_PLACE_LIMIT, BRASA_BODY_PLACE_LIMIT);
  self->edited = self->embedded = true;
  return broad_set(phase_of(in, self), slot, box_area(self->shape));
}

static brasa_status add_body(space *in, int32_t slot) {
  if (slot >= body_capacity && !array_grow(&bodies, &body_capacity, slot + 1, sizeof *bodies)) return 0;
  for (; body_count <= slot; body_count++) bodies[body_count] = (body){0};
  if (bodies[slot].serial) return bodies[slot].world == in->world || fail("this body belongs to another scene");
  uint32_t serial = next_serial();
  if (!array_push(in->members, (member){slot, serial})) return 0;
  bodies[slot] = (body){.serial = serial, .world = in->world, .progress = MOVED};
  looks[slot].swept = true;
  return BRASA_OK;
}

brasa_status brasa_physics_set_body(brasa_world world, int32_t slot, double w, double h, brasa_body_type kind,
                                    bool trigger, bool one_way, int32_t slope, int32_t group, int32_t mask) {
  if (!entities_has_slot(slot)) return fail("there is no entity in slot %d", slot);
  space *in = find_or_make(world);
  if (!in || !add_body(in, slot)) return 0;
  body *self = &bodies[slot];
  if (self->outline) return fail("an entity with the component 'rigid' cannot have a 'body' too");
  if (self->trigger != trigger) broad_remove(phase_of(in, self), slot);
  if (trigger || kind != BRASA_BODY_TYPE_DYNAMIC) self->floor = (identity){0};
  self->resized |= self->floor.serial && h / 2 > self->shape.half_height;
  self->shape.half_width = clamp(w, 0, BRASA_BODY_SIZE_LIMIT) / 2;
  self->shape.half_height = clamp(h, 0, BRASA_BODY_SIZE_LIMIT) / 2;
  self->type = (uint8_t)kind;
  self->trigger = trigger;
  self->one_way = one_way;
  self->slope = (int8_t)clamp(slope, -1, 1);
  self->group = group;
  self->mask = mask;
  if (space_follow_entity(in, slot)) return BRASA_OK;
  brasa_physics_remove_body(slot);
  return 0;
}

void brasa_physics_set_response(int32_t slot, double bounce, double gravity_scale, double nudge) {
  body *self = body_at(slot);
  if (!self) return;
  self->bounce = clamp(bounce, 0, 1);
  self->gravity_scale = gravity_scale;
  self->nudge = clamp(nudge, 0, BRASA_BODY_SIZE_LIMIT);
}

void brasa_physics_remove_body(int32_t slot) {
  body *self = body_at(slot);
  if (!self || self->outline) return;
  space *in = space_find(self->world);
  broad_remove(phase_of(in, self), slot);
  in->lost_bodies = true;
  *self = (body){0};
  looks[slot].swept = false;
}

void brasa_physics_moved(int32_t slot) {
  const body *self = body_at(slot);
  if (!self || (motions[slot].x == self->shape.x && motions[slot].y == self->shape.y)) return;
  space *in = space_find(self->world);
  if (!space_follow_entity(in, slot)) in->failed = true;
}

int32_t brasa_physics_sides(int32_t slot) { return body_at(slot) ? bodies[slot].sides : 0; }

void brasa_physics_restore_sides(int32_t slot, int32_t sides) {
  body *self = body_at(slot);
  if (!self) return;
  self->sides = (uint8_t)sides;
  self->floor = (identity){.serial = sides & BRASA_SIDE_FLOOR ? ANY_FLOOR : 0};
}

void brasa_physics_drop_through(int32_t slot) {
  body *self = body_at(slot);
  if (!self || !(self->sides & BRASA_SIDE_FLOOR)) return;
  self->dropping = true;
  self->dropped = self->floor.slot;
}

void space_report(space *in, brasa_contact contact) {
  if (in->contacts.count >= BRASA_CONTACT_LIMIT && contact.event != BRASA_CONTACT_EXIT) {
    error_set("more than %d contacts in one tick: use groups and masks to keep bodies apart", BRASA_CONTACT_LIMIT);
    in->failed = true;
  } else if (!array_push(in->contacts, contact)) {
    in->failed = true;
  }
}

const brasa_contact *brasa_physics_contacts(brasa_world world) {
  const space *in = space_find(world);
  return in ? in->contacts.items : NULL;
}

const char *brasa_physics_trigger_name(uint32_t number) { return tile_trigger_name(number); }

static attachment *attachment_of(space *in, const tile_grid *grid) {
  for (int32_t i = 0; in && i < in->grids.count; i++)
    if (in->grids.items[i].grid == grid) return &in->grids.items[i];
  return NULL;
}

static brasa_status list_loose_shape(attachment *attached, int32_t index) {
  const tile_grid *grid = attached->grid;
  const tile_loose *loose = &grid->loose.items[index];
  if (loose->shape == 0 || loose->shape > grid->shapes.count) return BRASA_OK;
  const tile_shape *shape = &grid->shapes.items[loose->shape - 1];
  if (shape->piece_count == 0) return BRASA_OK;
  area bounds = piece_area(&grid->pieces.items[shape->first_piece]);
  for (int32_t i = 1; i < shape->piece_count; i++)
    bounds = area_around(bounds, piece_area(&grid->pieces.items[shape->first_piece + i]));
  double x = grid->x + loose->x, y = grid->y + loose->y, limit = BRASA_BODY_PLACE_LIMIT;
  bounds = (area){clamp(x + bounds.left, -limit, limit), clamp(y + bounds.top, -limit, limit),
                  clamp(x + bounds.right, -limit, limit), clamp(y + bounds.bottom, -limit, limit)};
  return broad_set(&attached->loose, index + 1, bounds);
}

brasa_status physics_attach(brasa_world world, const tile_grid *grid) {
  space *in = find_or_make(world);
  if (!in) return 0;
  if (!attachment_of(in, grid) && !array_push(in->grids, (attachment){.grid = grid, .serial = next_serial()})) return 0;
  attachment *attached = attachment_of(in, grid);
  broad_free(&attached->loose);
  for (int32_t i = 0; i < grid->loose.count; i++)
    if (!list_loose_shape(attached, i)) return 0;
  return BRASA_OK;
}

void physics_detach(brasa_world world, const tile_grid *grid) {
  space *in = space_find(world);
  attachment *attached = attachment_of(in, grid);
  if (!attached) return;
  broad_free(&attached->loose);
  memmove(attached, attached + 1, (size_t)(&in->grids.items[--in->grids.count] - attached) * sizeof *attached);
}
