#include "physics/broad.h"

#include <string.h>
#ifdef __SSE__
#include <xmmintrin.h>
#endif

typedef float floats __attribute__((vector_size(16)));
typedef int32_t integers __attribute__((vector_size(16)));

// Rounding to float keeps the order of numbers, so boxes that touch still do.
typedef struct {
  floats left, top, right, bottom;
  integers except;
} probe;

// A level with no more boxes than this has a single bucket.
enum { FEW = 16 };

// The offset makes truncation round down.
static inline int64_t cell_of(const broad_level *level, double position) {
  return (int64_t)(position * level->scale + 0x1p36);
}

static inline int32_t bucket_of(const broad_level *level, int64_t column, int64_t row) {
  return (int32_t)((column + row * level->stride) & (level->buckets - 1));
}

static inline int32_t bucket_for(const broad_level *level, area bounds) {
  return bucket_of(level, cell_of(level, bounds.left), cell_of(level, bounds.top));
}

static inline void write_lane(broad_block *block, int lane, area bounds) {
  block->left[lane] = (float)bounds.left;
  block->top[lane] = (float)bounds.top;
  block->right[lane] = (float)bounds.right;
  block->bottom[lane] = (float)bounds.bottom;
}

static broad_block empty_block(void) { return (broad_block){.left = {INFINITY, INFINITY, INFINITY, INFINITY}}; }

// Takes a lane in a bucket's first two blocks, or in a new second block, so that a crowded cell is not searched. The
// level must have room for one more block.
static void insert(broad_level *level, broad_place *place, int32_t id, int32_t bucket, area bounds) {
  broad_block *blocks = level->blocks.items;
  int32_t index = bucket, lane = 0;
  for (int tried = 0; blocks[index].ids[lane];) {
    if (++lane < BROAD_LANES) continue;
    lane = 0;
    index = ++tried < 2 ? blocks[index].next : 0;
    if (index) continue;
    index = level->spare ? level->spare : level->blocks.count++;
    if (level->spare) level->spare = blocks[index].next;
    blocks[index] = empty_block();
    blocks[index].next = blocks[bucket].next;
    blocks[bucket].next = index;
  }
  blocks[index].ids[lane] = id;
  write_lane(&blocks[index], lane, bounds);
  *place = (broad_place){bucket, index, (uint8_t)lane, place->level, true};
}

static void extract(broad_level *level, const broad_place *place) {
  broad_block *blocks = level->blocks.items, *block = &blocks[place->block];
  block->ids[place->lane] = 0;
  block->left[place->lane] = INFINITY;
  if (place->block == place->bucket || block->ids[0] || block->ids[1] || block->ids[2] || block->ids[3]) return;
  int32_t before = place->bucket;
  while (blocks[before].next != place->block) before = blocks[before].next;
  blocks[before].next = block->next;
  block->next = level->spare;
  level->spare = place->block;
}

// Gives a level more buckets. The cell of a listed box is worked out from its rounded corner, here and everywhere.
static brasa_status grow(broad_phase *broad, broad_level *level, int32_t buckets) {
  broad_level old = *level;
  level->blocks.items = NULL;
  level->blocks.capacity = 0;
  if (!array_reserve(level->blocks, buckets + old.count / BROAD_LANES + 2)) {
    *level = old;
    return 0;
  }
  level->blocks.count = level->buckets = buckets;
  level->stride = (int32_t)sqrt(buckets) | 1;
  level->spare = 0;
  for (int32_t i = 0; i < buckets; i++) level->blocks.items[i] = empty_block();
  for (int32_t i = 0; i < old.blocks.count * BROAD_LANES; i++) {
    const broad_block *block = &old.blocks.items[i / BROAD_LANES];
    int32_t lane = i % BROAD_LANES, id = block->ids[lane];
    area bounds = {block->left[lane], block->top[lane], block->right[lane], block->bottom[lane]};
    if (id) insert(level, &broad->places.items[id], id, bucket_for(level, bounds), bounds);
  }
  array_free(old.blocks);
  return BRASA_OK;
}

static inline area rounded(area bounds) {
  return (area){(float)bounds.left, (float)bounds.top, (float)bounds.right, (float)bounds.bottom};
}

brasa_status broad_move(broad_phase *broad, int32_t id, area bounds) {
  broad_place *place = &broad->places.items[id];
  broad_level *level = &broad->levels[place->level];
  int32_t bucket = bucket_for(level, rounded(bounds));
  if (bucket == place->bucket) {
    write_lane(&level->blocks.items[place->block], place->lane, bounds);
    return BRASA_OK;
  }
  if (!array_reserve(level->blocks, level->blocks.count + 1)) return 0;
  extract(level, place);
  insert(level, place, id, bucket, bounds);
  return BRASA_OK;
}

brasa_status broad_set(broad_phase *broad, int32_t id, area bounds) {
  if (!array_reserve(broad->places, id + 1) || !array_reserve(broad->found, broad->count + 1)) return 0;
  while (broad->places.count <= id) broad->places.items[broad->places.count++] = (broad_place){0};
  double width = bounds.right - bounds.left, height = bounds.bottom - bounds.top, cell = 8;
  uint8_t number = 0;
  for (; number < BROAD_LEVELS - 1 && greater(width, height) * 2 > cell + SKIN; number++) cell *= 4;
  broad_level *level = &broad->levels[number];
  broad_place *place = &broad->places.items[id];
  level->scale = 1 / cell;
  level->width = greater(level->width, width);
  level->height = greater(level->height, height);
  if (place->listed && place->level == number) return broad_move(broad, id, bounds);

  if (level->buckets == 0 && !grow(broad, level, 1)) return 0;
  if (level->count >= FEW && level->count >= level->buckets &&
      !grow(broad, level, level->buckets == 1 ? FEW * 4 : level->buckets * 2))
    return 0;
  if (!array_reserve(level->blocks, level->blocks.count + 1)) return 0;
  broad_remove(broad, id);
  place->level = number;
  insert(level, place, id, bucket_for(level, rounded(bounds)), bounds);
  level->count++;
  broad->count++;
  broad->used_levels |= 1U << number;
  return BRASA_OK;
}

void broad_remove(broad_phase *broad, int32_t id) {
  if (id >= broad->places.count || !broad->places.items[id].listed) return;
  broad_place *place = &broad->places.items[id];
  broad_level *level = &broad->levels[place->level];
  extract(level, place);
  place->listed = false;
  broad->count--;
  if (--level->count == 0) broad->used_levels &= ~(1U << place->level);
}

static inline floats load(const float *lanes) {
  floats loaded;
  memcpy(&loaded, lanes, sizeof loaded);
  return loaded;
}

static inline int32_t *search_block(const broad_block *block, const probe *wanted, int32_t *found) {
  integers ids;
  memcpy(&ids, block->ids, sizeof ids);
  integers touching = (load(block->left) <= wanted->right) & (load(block->right) >= wanted->left) &
                      (load(block->top) <= wanted->bottom) & (load(block->bottom) >= wanted->top) &
                      (ids != wanted->except);
#ifdef __SSE__
  int lanes = _mm_movemask_ps((__m128)touching);
#else
  int lanes = (touching[0] & 1) | (touching[1] & 2) | (touching[2] & 4) | (touching[3] & 8);
#endif
  for (; __builtin_expect(lanes, 0); lanes &= lanes - 1) *found++ = block->ids[__builtin_ctz((unsigned)lanes)];
  return found;
}

static inline int32_t *search_cell(const broad_level *level, int64_t column, int64_t row, const probe *wanted,
                                   int32_t *found) {
  int32_t index = bucket_of(level, column, row);
  do {
    found = search_block(&level->blocks.items[index], wanted, found);
    index = level->blocks.items[index].next;
  } while (__builtin_expect(index, 0));
  return found;
}

static inline int32_t *search_level(const broad_level *level, area bounds, const probe *wanted, int32_t *found) {
  if (level->buckets > 1) {
    int64_t column = cell_of(level, (float)(bounds.left - level->width - SKIN));
    int64_t row = cell_of(level, (float)(bounds.top - level->height - SKIN));
    int64_t columns = cell_of(level, (float)bounds.right) - column + 1;
    int64_t rows = cell_of(level, (float)bounds.bottom) - row + 1;
    // Looking at a cell too many is cheaper than a loop whose length the processor cannot guess.
    if (columns <= 2 && rows <= 2) {
      found = search_cell(level, column, row, wanted, found);
      found = search_cell(level, column + 1, row, wanted, found);
      found = search_cell(level, column, row + 1, wanted, found);
      return search_cell(level, column + 1, row + 1, wanted, found);
    }
    // Otherwise two of the cells could share a bucket.
    if (columns <= level->stride && rows * level->stride <= level->buckets) {
      for (int64_t y = 0; y < rows; y++)
        for (int64_t x = 0; x < columns; x++) found = search_cell(level, column + x, row + y, wanted, found);
      return found;
    }
  }
  for (int32_t i = 0; i < level->blocks.count; i++) found = search_block(&level->blocks.items[i], wanted, found);
  return found;
}

static inline floats spread(double value) {
  float lane = (float)value;
  return (floats){lane, lane, lane, lane};
}

int32_t broad_find(broad_phase *broad, area bounds, int32_t except) {
  if (!broad->used_levels) return broad->found.count = 0;
  probe wanted = {spread(bounds.left),
                  spread(bounds.top),
                  spread(bounds.right),
                  spread(bounds.bottom),
                  {except, except, except, except}};
  int32_t *found = broad->found.items;
  for (uint32_t left = broad->used_levels; left; left &= left - 1)
    found = search_level(&broad->levels[__builtin_ctz(left)], bounds, &wanted, found);
  return broad->found.count = (int32_t)(found - broad->found.items);
}

void broad_free(broad_phase *broad) {
  for (int i = 0; i < BROAD_LEVELS; i++) array_free(broad->levels[i].blocks);
  array_free(broad->places);
  array_free(broad->found);
  *broad = (broad_phase){0};
}
