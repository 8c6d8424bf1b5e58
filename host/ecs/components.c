#include "brasa/components.h"

#include <string.h>

#include "core/lifetime.h"
#include "core/state.h"
#include "ecs/entities.h"

enum { LARGEST_ITEM = 8, SET_WORDS = BRASA_ENTITY_LIMIT / 32 + 1, COLUMN_LIMIT = 4096, SET_LIMIT = 65536 };

// Columns that began at the same place in a page would compete for the same few lines of the cache.
enum { STAGGER = 320, PAGE = 4096 };

// Memory that stays in place until the process ends, so a pointer that Lua has kept is never wild. Each block belongs
// to whatever has its index in a pool.
typedef ARRAY(uint8_t *) blocks;

typedef struct {
  int32_t item_size;
} column;

static pool columns = POOL("column", column), sets = POOL("set of slots", bool);
static blocks column_blocks, set_blocks;
static ARRAY(int32_t) listed;

static void free_blocks(void) {
  for (int32_t i = 0; i < column_blocks.count; i++) free(column_blocks.items[i]);
  for (int32_t i = 0; i < set_blocks.count; i++) free(set_blocks.items[i]);
  array_free(column_blocks);
  array_free(set_blocks);
}

static void destroy_all(void) {
  pool_clear(&columns, NULL);
  pool_clear(&sets, NULL);
  array_free(listed);
}

static uint8_t *column_start(int32_t index) { return column_blocks.items[index] + index * STAGGER % PAGE; }

static size_t set_size(int32_t highest_slot) { return (size_t)(highest_slot / 32 + 1) * sizeof(uint32_t); }

static void visit(state_pass *pass) {
  int32_t highest_slot = brasa_entities_highest_slot();
  state_value(pass, highest_slot);
  state_pool(pass, &columns, NULL);
  state_pool(pass, &sets, NULL);
  for (int32_t i = 0; i < columns.handles.count; i++) {
    const column *found = pool_at(&columns, i);
    if (found) state_bytes(pass, column_start(i), (size_t)(highest_slot + 1) * (size_t)found->item_size);
  }
  for (int32_t i = 0; i < sets.handles.count; i++) {
    if (!pool_at(&sets, i)) continue;
    if (state_is_restoring(pass)) memset(set_blocks.items[i], 0, set_size(entities_most_slots()));
    state_bytes(pass, set_blocks.items[i], set_size(highest_slot));
  }
}

// Adds an item whose block of `size` bytes is all zeros. One that is used again has others only in its first `used`.
static void *add_with_block(pool *to, blocks *memory, int32_t limit, size_t size, size_t used, uint32_t *handle) {
  state_keep(visit, destroy_all);
  lifetime_on_exit(free_blocks);
  void *item = pool_add(to, handle);
  if (!item) return NULL;
  int32_t index = pool_index(*handle);
  if (index < memory->count) {
    memset(memory->items[index], 0, used);
    return item;
  }
  while (index < limit && memory->count <= index && array_reserve(*memory, index + 1) &&
         (memory->items[memory->count] = calloc(size, 1)))
    memory->count++;
  if (index < memory->count) return item;
  pool_remove(to, *handle);
  error_set("there is no room for another %s: the limit is %d", to->noun, limit);
  return NULL;
}

brasa_column brasa_components_new_column(int32_t item_size) {
  if (item_size < 1 || item_size > LARGEST_ITEM) return fail("an item has from 1 to %d bytes", LARGEST_ITEM);
  brasa_column handle;
  column *made =
      add_with_block(&columns, &column_blocks, COLUMN_LIMIT, (size_t)(BRASA_ENTITY_LIMIT + 1) * LARGEST_ITEM + PAGE,
                     (size_t)(entities_most_slots() + 1) * LARGEST_ITEM + PAGE, &handle);
  if (made) made->item_size = item_size;
  return made ? handle : 0;
}

uint8_t *brasa_column_bytes(brasa_column self) {
  return pool_get(&columns, self) ? column_start(pool_index(self)) : NULL;
}

brasa_slot_set brasa_components_new_set(void) {
  brasa_slot_set handle;
  size_t size = SET_WORDS * sizeof(uint32_t);
  return add_with_block(&sets, &set_blocks, SET_LIMIT, size, set_size(entities_most_slots()), &handle) ? handle : 0;
}

static uint32_t *words_of(brasa_slot_set set) {
  return pool_get(&sets, set) ? (uint32_t *)set_blocks.items[pool_index(set)] : NULL;
}

static int32_t words_in_use(void) { return brasa_entities_highest_slot() / 32 + 1; }

static int32_t count_slots(const uint32_t *words, int32_t size) {
  int32_t count = 0;
  for (int32_t i = 0; i < size; i++)
    if (words[i]) count += __builtin_popcount(words[i]);
  return count;
}

brasa_status brasa_slot_set_destroy(brasa_slot_set self) {
  if (!words_of(self)) return 0;
  pool_remove(&sets, self);
  return BRASA_OK;
}

int32_t *brasa_slot_set_words(brasa_slot_set self) { return (int32_t *)words_of(self); }

brasa_status brasa_slot_set_select(brasa_slot_set self, const brasa_slot_set *present, int32_t present_count,
                                   const brasa_slot_set *absent, int32_t absent_count, int32_t *count) {
  uint32_t *words = words_of(self);
  if (!words) return 0;
  int32_t size = words_in_use();
  memset(words, present_count > 0 ? 0xff : 0, (size_t)size * sizeof *words);
  for (int32_t place = 0; place < present_count + absent_count; place++) {
    bool wanted = place < present_count;
    const uint32_t *other = words_of(wanted ? present[place] : absent[place - present_count]);
    if (!other) return 0;
    for (int32_t i = 0; i < size; i++) words[i] &= wanted ? other[i] : ~other[i];
  }
  *count = count_slots(words, size);
  return BRASA_OK;
}

brasa_status brasa_slot_set_take(brasa_slot_set self, brasa_slot_set from, brasa_slot_set except) {
  uint32_t *words = words_of(self), *source = words_of(from);
  const uint32_t *kept = words_of(except);
  if (!words || !source || !kept) return 0;
  for (int32_t i = 0, size = words_in_use(); i < size; i++) {
    words[i] |= source[i] & ~kept[i];
    source[i] &= kept[i];
  }
  return BRASA_OK;
}

int32_t *brasa_slot_set_list(brasa_slot_set self, int32_t *count) {
  const uint32_t *words = words_of(self);
  int32_t size = words_in_use();
  if (!words || !array_reserve(listed, size * 32)) return NULL;
  int32_t *end = listed.items;
  for (int32_t i = 0; i < size; i++)
    for (uint32_t word = words[i]; word; word &= word - 1) *end++ = i * 32 + __builtin_ctz(word);
  *count = (int32_t)(end - listed.items);
  return listed.items;
}
