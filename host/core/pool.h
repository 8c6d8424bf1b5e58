// A pool keeps items of one type behind handles. A handle holds its item's index and a generation, which changes when
// the item is removed, so a stale handle is found out. Adding an item may move the others.
#pragma once

#include "core/array.h"
#include "core/error.h"

enum { POOL_INDEX_BITS = 20, POOL_LIMIT = 1 << POOL_INDEX_BITS };

typedef struct pool {
  const char *noun; // for messages
  size_t item_size;
  char *items;
  int32_t item_capacity;
  ARRAY(uint32_t) handles; // by index: the item's handle, or 0
  ARRAY(uint32_t) spare;   // the next handle of each unused index
  struct pool *next;       // in the census's list, once it has had an item
} pool;

// A pool lasts as long as the process. Its initial value: `static pool images = POOL("image", image);`.
#define POOL(name, type)                                                                                               \
  { .noun = (name), .item_size = sizeof(type) }

// Adds a zeroed item and gives its handle. Returns NULL after a failure.
void *pool_add(pool *from, uint32_t *handle);

// Removes the item of a valid handle.
void pool_remove(pool *from, uint32_t handle);

// Removes every item, after passing it to `release` unless that is NULL. Old handles stay stale.
void pool_clear(pool *from, void (*release)(void *item));

// The item at an index below `handles.count`, or NULL if there is none: for walking over the pool.
static inline void *pool_at(const pool *from, int32_t index) {
  return from->handles.items[index] ? from->items + (size_t)index * from->item_size : NULL;
}

static inline int32_t pool_index(uint32_t handle) { return (int32_t)(handle & (POOL_LIMIT - 1)); }

// A handle's item, or NULL if it is stale.
static inline void *pool_find(const pool *from, uint32_t handle) {
  int32_t index = pool_index(handle);
  return index < from->handles.count && from->handles.items[index] == handle ? pool_at(from, index) : NULL;
}

// A handle's item. A stale handle is a failure.
static inline void *pool_get(const pool *from, uint32_t handle) {
  void *item = pool_find(from, handle);
  if (!item) error_set("this %s no longer exists", from->noun);
  return item;
}
