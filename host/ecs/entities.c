#include "ecs/entities.h"

#include <string.h>

#include "core/state.h"

brasa_motion *motions;
brasa_pose *poses;
brasa_look *looks;
pool entity_worlds = POOL("scene", entity_world);

static uint32_t *generations;
static int32_t highest_slot, most_slots;
static ARRAY(int32_t) spare_slots;

// Lua keeps pointers to the arrays, so they last as long as the process.
static brasa_status reserve(void) {
  if (!motions) motions = calloc(BRASA_ENTITY_LIMIT + 1, sizeof *motions);
  if (!poses) poses = calloc(BRASA_ENTITY_LIMIT + 1, sizeof *poses);
  if (!looks) looks = calloc(BRASA_ENTITY_LIMIT + 1, sizeof *looks);
  if (!generations) generations = calloc(BRASA_ENTITY_LIMIT + 1, sizeof *generations);
  return (motions && poses && looks && generations) || fail("out of memory");
}

brasa_motion *brasa_entities_motions(void) { return reserve() ? motions : NULL; }

brasa_pose *brasa_entities_poses(void) { return reserve() ? poses : NULL; }

brasa_look *brasa_entities_looks(void) { return reserve() ? looks : NULL; }

uint32_t *brasa_entities_generations(void) { return reserve() ? generations : NULL; }

int32_t brasa_entities_highest_slot(void) { return highest_slot; }

int32_t entities_most_slots(void) { return highest_slot > most_slots ? highest_slot : most_slots; }

bool entities_has_slot(int32_t slot) { return slot >= 1 && slot <= highest_slot; }

static void free_world(void *item) {
  entity_world *world = item;
  array_free(world->slots);
  array_free(world->ordered);
}

static void destroy_all(void) {
  pool_clear(&entity_worlds, free_world);
  array_free(spare_slots);
  memset(generations, 0, (size_t)(highest_slot + 1) * sizeof *generations);
  most_slots = entities_most_slots();
  highest_slot = 0;
}

static void visit_world(state_pass *pass, void *item) {
  entity_world *world = item;
  state_array(pass, world->slots);
  state_scratch(pass, world->ordered);
}

static void visit(state_pass *pass) {
  state_value(pass, highest_slot);
  size_t count = (size_t)highest_slot + 1;
  state_bytes(pass, motions, count * sizeof *motions);
  state_bytes(pass, poses, count * sizeof *poses);
  state_bytes(pass, looks, count * sizeof *looks);
  state_bytes(pass, generations, count * sizeof *generations);
  state_array(pass, spare_slots);
  state_pool(pass, &entity_worlds, visit_world);
}

brasa_world brasa_entities_new_world(void) {
  brasa_world handle;
  if (!reserve()) return 0;
  state_keep(visit, destroy_all);
  return pool_add(&entity_worlds, &handle) ? handle : 0;
}

brasa_status brasa_world_destroy(brasa_world self) {
  entity_world *world = pool_get(&entity_worlds, self);
  if (!world) return 0;
  for (int32_t i = world->slots.count - 1; i >= 0; i--) {
    looks[world->slots.items[i]].dead = true;
    spare_slots.items[spare_slots.count++] = world->slots.items[i];
  }
  free_world(world);
  pool_remove(&entity_worlds, self);
  return BRASA_OK;
}

brasa_status brasa_entities_take_slot(int32_t *slot) {
  // With room for every slot among the spare ones, freeing cannot fail.
  if (!reserve() || !array_reserve(spare_slots, highest_slot + 1)) return 0;
  if (spare_slots.count == 0 && highest_slot == BRASA_ENTITY_LIMIT)
    return fail("cannot spawn another entity: the limit is %d", BRASA_ENTITY_LIMIT);
  *slot = spare_slots.count > 0 ? spare_slots.items[--spare_slots.count] : ++highest_slot;
  generations[*slot] = generations[*slot] % INT32_MAX + 1;
  looks[*slot].dead = false;
  return BRASA_OK;
}

brasa_status brasa_world_admit(brasa_world self, int32_t slot) {
  entity_world *world = pool_get(&entity_worlds, self);
  if (!world) return 0;
  if (!entities_has_slot(slot)) return fail("this entity no longer exists");
  if (!array_push(world->slots, slot)) return 0;
  motions[slot] = (brasa_motion){0};
  poses[slot] = (brasa_pose){0};
  looks[slot] = (brasa_look){.tint = 0xffffffff, .scale_x = 1, .scale_y = 1, .layer = BRASA_LAYER_WORLD};
  return BRASA_OK;
}

brasa_status brasa_world_add(brasa_world self, int32_t *slot) {
  entity_world *world = pool_get(&entity_worlds, self);
  return world && array_reserve(world->slots, world->slots.count + 1) && brasa_entities_take_slot(slot) &&
         brasa_world_admit(self, *slot);
}

brasa_status brasa_world_count(brasa_world self, int32_t *count) {
  const entity_world *world = pool_get(&entity_worlds, self);
  if (!world) return 0;
  *count = world->slots.count;
  return BRASA_OK;
}

brasa_status brasa_world_slot_at(brasa_world self, int32_t place, int32_t *slot) {
  const entity_world *world = pool_get(&entity_worlds, self);
  if (!world) return 0;
  *slot = place >= 0 && place < world->slots.count ? world->slots.items[place] : 0;
  return BRASA_OK;
}

brasa_status brasa_world_sweep(brasa_world self) {
  entity_world *world = pool_get(&entity_worlds, self);
  if (!world) return 0;
  int32_t kept = 0;
  for (int32_t i = 0; i < world->slots.count; i++) {
    int32_t slot = world->slots.items[i];
    if (looks[slot].dead)
      spare_slots.items[spare_slots.count++] = slot;
    else
      world->slots.items[kept++] = slot;
  }
  world->slots.count = kept;
  return BRASA_OK;
}

brasa_status brasa_world_remember(brasa_world self) {
  const entity_world *world = pool_get(&entity_worlds, self);
  if (!world) return 0;
  for (int32_t i = 0; i < world->slots.count; i++) {
    int32_t slot = world->slots.items[i];
    poses[slot] = (brasa_pose){poses[slot].angle, motions[slot].x, motions[slot].y, poses[slot].angle};
  }
  return BRASA_OK;
}

brasa_status brasa_world_move(brasa_world self, double dt) {
  const entity_world *world = pool_get(&entity_worlds, self);
  if (!world) return 0;
  for (int32_t i = 0; i < world->slots.count; i++) {
    int32_t slot = world->slots.items[i];
    if (looks[slot].swept) continue;
    motions[slot].x += motions[slot].vx * dt;
    motions[slot].y += motions[slot].vy * dt;
  }
  return BRASA_OK;
}
