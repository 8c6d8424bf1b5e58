#include "ecs/order.h"

#include <string.h>

#include "core/lifetime.h"

enum { DIGITS = 3, DIGIT_BITS = 11, DIGIT_VALUES = 1 << DIGIT_BITS };

typedef struct {
  uint32_t key;
  int32_t slot;
} keyed_slot;

static ARRAY(keyed_slot) scratch;

static void free_scratch(void) { array_free(scratch); }

// An integer that sorts as the number does.
static uint32_t key_of(double y) {
  float narrow = (float)y + 0.0F; // adding 0 turns -0 into 0
  uint32_t bits;
  memcpy(&bits, &narrow, sizeof bits);
  return bits >> 31 ? ~bits : bits | 0x80000000;
}

static inline uint32_t digit_of(keyed_slot item, int digit) { return (item.key >> digit * DIGIT_BITS) % DIGIT_VALUES; }

// A radix sort, since it is stable and its time does not depend on how the entities have moved.
static const keyed_slot *sort(keyed_slot *items, keyed_slot *spare, int32_t count) {
  int32_t places[DIGITS][DIGIT_VALUES] = {0};
  for (int32_t i = 0; i < count; i++)
    for (int digit = 0; digit < DIGITS; digit++) places[digit][digit_of(items[i], digit)]++;
  for (int digit = 0; digit < DIGITS; digit++) {
    for (int32_t value = 0, start = 0; value < DIGIT_VALUES; value++) {
      start += places[digit][value];
      places[digit][value] = start - places[digit][value];
    }
    for (int32_t i = 0; i < count; i++) spare[places[digit][digit_of(items[i], digit)]++] = items[i];
    keyed_slot *sorted = spare;
    spare = items;
    items = sorted;
  }
  return items;
}

brasa_status order_by_y(entity_world *world) {
  int32_t total = world->slots.count, count = 0;
  lifetime_on_end_game(free_scratch);
  if (!array_reserve(world->ordered, total) || !array_reserve(scratch, 2 * total + 1)) return 0;
  world->ordered.count = 0;
  for (int32_t i = 0; i < total; i++) {
    int32_t slot = world->slots.items[i];
    if (world->sorted_layers >> looks[slot].layer & 1)
      scratch.items[count++] = (keyed_slot){key_of(motions[slot].y), slot};
    else
      world->ordered.items[world->ordered.count++] = slot;
  }
  const keyed_slot *sorted = sort(scratch.items, scratch.items + count, count);
  for (int32_t i = 0; i < count; i++) world->ordered.items[world->ordered.count++] = sorted[i].slot;
  return BRASA_OK;
}

brasa_status brasa_world_sort_by_y(brasa_world self, brasa_layer layer, bool sorted) {
  entity_world *world = pool_get(&entity_worlds, self);
  if (!world) return 0;
  world->sorted_layers = (world->sorted_layers & ~(1U << layer)) | (uint32_t)sorted << layer;
  return BRASA_OK;
}
