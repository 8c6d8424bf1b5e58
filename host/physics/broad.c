#include "physics/broad.h"

#include <string.h>
#ifdef __SSE__
#include <xmmintrin.h>
#endif

typedef int32_t integers __attribute__((vector_size(16)));

typedef struct {
  floats left, top, right, bottom;
  integers except;
} probe;

// A level with no more boxes than this has a single bucket.
enum { FEW = 16 };

// Truncation makes the cells around 0 twice as wide, which does no harm.
static inline integers cells_of(const broad_level *level, floats edges) {
  return __builtin_convertvector(edges * level->scale, integers);
}

static inline int32_t bucket_of(const broad_level *level, int32_t column, int32_t row) {
  return (int32_t)(((uint32_t)column + (uint32_t)row * (uint32_t)level->stride) & (uint32_t)(level->buckets - 1));
}

static inline int32_t bucket_for(const broad_level *level, floats edges) {
  integers cells = cells_of(level, edges);
  return bucket_of(level, cells[0], cells[1]);
}

static inline void write_lane(broad_block *block, int lane, floats edges) {
  block->left[lane] = edges[0];
  block->top[lane] = edges[1];
  block->right[lane] = edges[2];
  block->bottom[lane] = edges[3];
}

static broad_block empty_block(void) { return (broad_block){.left = {INFINITY, INFINITY, INFINITY, INFINITY}}; }

// Takes a lane in a bucket's first two blocks, or in a new second block, so that a crowded cell is not searched. The
// level must have room for one more block.
static void insert(broad_level *level, broad_place *place, int32_t id, int32_t bucket, floats edges) {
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
  write_lane(&blocks[index], lane, edges);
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

// Gives a level more buckets.
static brasa_status grow(broad_phase *broad, broad_level *level, int32_t buckets) {
  broad_level old = *level;
  level->blocks.items = NULL;
  level->blocks.capacity = 0;
  int32_t total = buckets + old.count / BROAD_LANES + 2;
  if (!array_grow(&level->blocks.items, &level->blocks.capacity, total, sizeof(broad_block))) {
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
    floats edges = {block->left[lane], block->top[lane], block->right[lane], block->bottom[lane]};
    if (id) insert(level, &broad->places.items[id], id, bucket_for(level, edges), edges);
  }
  array_free(old.blocks);
  return BRASA_OK;
}

static __attribute__((noinline)) brasa_status change_bucket(broad_level *level, broad_place *place, int32_t id,
                                                            floats edges) {
  if (!array_reserve(level->blocks, level->blocks.count + 1)) return 0;
  extract(level, place);
  insert(level, place, id, bucket_for(level, edges), edges);
  return BRASA_OK;
}

brasa_status broad_move(broad_phase *broad, int32_t id, floats edges) {
  broad_place *place = &broad->places.items[id];
  broad_level *level = &broad->levels[place->level];
  if (bucket_for(level, edges) != place->bucket) return change_bucket(level, place, id, edges);
  write_lane(&level->blocks.items[place->block], place->lane, edges);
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
  floats edges = broad_edges(bounds);
  level->scale = (float)(1 / cell);
  level->width = (float)greater(level->width, width);
  level->height = (float)greater(level->height, height);
  if (place->listed && place->level == number) return broad_move(broad, id, edges);

  if (level->buckets == 0 && !grow(broad, level, 1)) return 0;
  if (level->count >= FEW && level->count >= level->buckets &&
      !grow(broad, level, level->buckets == 1 ? FEW * 4 : level->buckets * 2))
    return 0;
  if (!array_reserve(level->blocks, level->blocks.count + 1)) return 0;
  broad_remove(broad, id);
  place->level = number;
  insert(level, place, id, bucket_for(level, edges), edges);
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

// -1 in each lane whose box touches the area.
static inline integers overlapping(const broad_block *block, const probe *wanted) {
  return (load(block->left) <= wanted->right) & (load(block->right) >= wanted->left) &
         (load(block->top) <= wanted->bottom) & (load(block->bottom) >= wanted->top);
}

static inline integers touching(const broad_block *block, const probe *wanted) {
  integers ids;
  memcpy(&ids, block->ids, sizeof ids);
  return overlapping(block, wanted) & (ids != wanted->except);
}

static inline int32_t as_bits(integers lanes) {
#ifdef __SSE__
  return _mm_movemask_ps((__m128)lanes);
#else
  return (lanes[0] & 1) | (lanes[1] & 2) | (lanes[2] & 4) | (lanes[3] & 8);
#endif
}

static inline int32_t *search_block(const broad_block *block, const probe *wanted, int32_t *found) {
  for (int32_t lanes = as_bits(touching(block, wanted)); __builtin_expect(lanes, 0); lanes &= lanes - 1)
    *found++ = block->ids[__builtin_ctz((unsigned)lanes)];
  return found;
}

static inline int32_t *search_chain(const broad_level *level, int32_t index, const probe *wanted, int32_t *found) {
  do {
    found = search_block(&level->blocks.items[index], wanted, found);
    index = level->blocks.items[index].next;
  } while (index);
  return found;
}

// Two cells by two, with one branch if they have nothing.
static inline int32_t *search_square(const broad_level *level, int32_t column, int32_t row, const probe *wanted,
                                     int32_t *found) {
  const broad_block *blocks[4];
  int32_t lanes = 0, further = 0;
  for (int i = 0; i < 4; i++) {
    blocks[i] = &level->blocks.items[bucket_of(level, column + i % 2, row + i / 2)];
    lanes |= as_bits(touching(blocks[i], wanted)) << i * BROAD_LANES;
    further |= blocks[i]->next;
  }
  for (; lanes; lanes &= lanes - 1) {
    int lane = __builtin_ctz((unsigned)lanes);
    *found++ = blocks[lane / BROAD_LANES]->ids[lane % BROAD_LANES];
  }
  for (int i = 0; further && i < 4; i++)
    if (blocks[i]->next) found = search_chain(level, blocks[i]->next, wanted, found);
  return found;
}

// The first and last cells that may list a box which reaches into an area, allowing for rounding.
static inline integers cells_around(const broad_level *level, floats edges) {
  floats magnitude = (floats)((integers)edges & INT32_MAX), largest = {level->width, level->height, 0, 0};
  return cells_of(level, edges - (largest * 1.0001F + magnitude * (floats){0x1p-21F, 0x1p-21F, 0, 0}));
}

static inline int32_t *search_level(const broad_level *level, floats edges, const probe *wanted, int32_t *found) {
  if (level->buckets > 1) {
    integers cells = cells_around(level, edges);
    int32_t column = cells[0], row = cells[1];
    int64_t columns = (int64_t)cells[2] - column + 1, rows = (int64_t)cells[3] - row + 1;
    // Looking at a cell too many is cheaper than a loop whose length the processor cannot guess.
    if (columns <= 2 && rows <= 2) return search_square(level, column, row, wanted, found);
    // Otherwise two of the cells could share a bucket.
    if (columns <= level->stride && rows * level->stride <= level->buckets) {
      for (int32_t y = 0; y < rows; y++)
        for (int32_t x = 0; x < columns; x++)
          found = search_chain(level, bucket_of(level, column + x, row + y), wanted, found);
      return found;
    }
  }
  for (int32_t i = 0; i < level->blocks.count; i++) found = search_block(&level->blocks.items[i], wanted, found);
  return found;
}

static inline floats spread(float lane) { return (floats){lane, lane, lane, lane}; }

static inline probe probe_for(floats edges, int32_t except) {
  return (probe){
      spread(edges[0]), spread(edges[1]), spread(edges[2]), spread(edges[3]), {except, except, except, except}};
}

int32_t broad_find(broad_phase *broad, floats edges, int32_t except) {
  if (!broad->used_levels) return broad->found.count = 0;
  probe wanted = probe_for(edges, except);
  int32_t *found = broad->found.items;
  for (uint32_t left = broad->used_levels; left; left &= left - 1)
    found = search_level(&broad->levels[__builtin_ctz(left)], edges, &wanted, found);
  broad->finds += found - broad->found.items;
  return broad->found.count = (int32_t)(found - broad->found.items);
}

// Most bodies are alone on most ticks. Counting the boxes, its own among them, needs no ids and no branch for each
// block.
bool broad_is_alone(broad_phase *broad, floats edges, int32_t id) {
  probe wanted = probe_for(edges, id);
  integers counts = {0};
  for (uint32_t left = broad->used_levels; left; left &= left - 1) {
    const broad_level *level = &broad->levels[__builtin_ctz(left)];
    const broad_block *blocks = level->blocks.items;
    if (level->buckets == 1) {
      for (int32_t i = 0; i < level->blocks.count; i++) counts -= overlapping(&blocks[i], &wanted);
      continue;
    }
    integers cells = cells_around(level, edges);
    int32_t undecided = (((uint32_t)cells[2] - (uint32_t)cells[0]) | ((uint32_t)cells[3] - (uint32_t)cells[1])) > 1;
    for (int i = 0; i < 4; i++) {
      const broad_block *block = &blocks[bucket_of(level, cells[0] + i % 2, cells[1] + i / 2)];
      counts -= overlapping(block, &wanted);
      undecided |= block->next;
    }
    if (undecided) return !broad_find(broad, edges, id);
  }
  return counts[0] + counts[1] + counts[2] + counts[3] == 1;
}

void broad_free(broad_phase *broad) {
  for (int i = 0; i < BROAD_LEVELS; i++) array_free(broad->levels[i].blocks);
  array_free(broad->places);
  array_free(broad->found);
  *broad = (broad_phase){0};
}

void broad_visit(state_pass *pass, broad_phase *broad) {
  for (int i = 0; i < BROAD_LEVELS; i++) state_array(pass, broad->levels[i].blocks);
  state_array(pass, broad->places);
  state_array(pass, broad->found);
}
