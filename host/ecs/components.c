#include "brasa/components.h"

#include <string.h>

#include "core/lifetime.h"
#include "ecs/entities.h"

enum { ITEM_SIZE = 8, SET_WORDS = BRASA_ENTITY_LIMIT / 32 + 1, COLUMN_LIMIT = 4096 };

// Columns that began at the same place in a page would compete for the same few lines of the cache.
enum { STAGGER = 320, PAGE = 4096 };

static pool columns = POOL("column", int32_t), sets = POOL("set of slots", uint32_t *);

// The memory of the columns. The next game uses it again, so a pointer that Lua has kept is never wild.
static ARRAY(uint8_t *) blocks;
static int32_t blocks_in_use, slots_ever_used;

static ARRAY(int32_t) listed;

static void free_blocks(void) {
  for (int32_t i = 0; i < blocks.count; i++) free(blocks.items[i]);
  array_free(blocks);
}

static void free_set(void *item) { free(*(uint32_t **)item); }

static void destroy_all(void) {
  pool_clear(&columns, NULL);
  pool_clear(&sets, free_set);
  array_free(listed);
  blocks_in_use = 0;
  slots_ever_used = entities_most_slots();
}

static brasa_status add_block(void) {
  if (blocks.count == COLUMN_LIMIT) return fail("components have more than %d fields in all", COLUMN_LIMIT);
  if (!array_reserve(blocks, blocks.count + 1)) return 0;
  uint8_t *block = calloc((size_t)(BRASA_ENTITY_LIMIT + 1) * ITEM_SIZE + PAGE, 1);
  if (!block) return fail("out of memory");
  lifetime_on_exit(free_blocks);
  blocks.items[blocks.count++] = block;
  return BRASA_OK;
}

brasa_column brasa_components_new_column(void) {
  lifetime_on_end_game(destroy_all);
  if (blocks_in_use < blocks.count)
    memset(blocks.items[blocks_in_use], 0, (size_t)(slots_ever_used + 1) * ITEM_SIZE + PAGE);
  else if (!add_block())
    return 0;
  brasa_column handle;
  int32_t *block = pool_add(&columns, &handle);
  if (!block) return 0;
  *block = blocks_in_use++;
  return handle;
}

uint8_t *brasa_column_bytes(brasa_column self) {
  const int32_t *block = pool_get(&columns, self);
  return block ? blocks.items[*block] + *block * STAGGER % PAGE : NULL;
}

brasa_slot_set brasa_components_new_set(void) {
  lifetime_on_end_game(destroy_all);
  uint32_t *words = calloc(SET_WORDS, sizeof *words);
  if (!words) return fail("out of memory");
  brasa_slot_set handle;
  uint32_t **item = pool_add(&sets, &handle);
  if (!item) {
    free(words);
    return 0;
  }
  *item = words;
  return handle;
}

static uint32_t *words_of(brasa_slot_set set) {
  uint32_t **item = pool_get(&sets, set);
  return item ? *item : NULL;
}

static int32_t words_in_use(void) { return brasa_entities_highest_slot() / 32 + 1; }

static int32_t count_slots(const uint32_t *words, int32_t size) {
  int32_t count = 0;
  for (int32_t i = 0; i < size; i++)
    if (words[i]) count += __builtin_popcount(words[i]);
  return count;
}

brasa_status brasa_slot_set_destroy(brasa_slot_set self) {
  uint32_t *words = words_of(self);
  if (!words) return 0;
  free(words);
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
