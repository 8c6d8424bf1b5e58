#include "core/pool.h"

#include <string.h>

#include "brasa/census.h"

static pool end_of_list, *counted = &end_of_list;

static brasa_status add_spare_index(pool *from) {
  if (!from->next) {
    from->next = counted;
    counted = from;
  }
  int32_t index = from->handles.count;
  if (index == POOL_LIMIT) return fail("cannot make another %s: the limit is %d", from->noun, POOL_LIMIT);
  if (index == from->item_capacity && !array_grow(&from->items, &from->item_capacity, index + 1, from->item_size))
    return 0;
  // With room for every index in `spare`, removing cannot fail.
  return array_reserve(from->spare, index + 1) && array_push(from->handles, 0) &&
         array_push(from->spare, POOL_LIMIT | (uint32_t)index);
}

void *pool_add(pool *from, uint32_t *handle) {
  if (from->spare.count == 0 && !add_spare_index(from)) return NULL;
  *handle = from->spare.items[--from->spare.count];
  int32_t index = (int32_t)(*handle & (POOL_LIMIT - 1));
  from->handles.items[index] = *handle;
  return memset(from->items + (size_t)index * from->item_size, 0, from->item_size);
}

void pool_remove(pool *from, uint32_t handle) {
  from->handles.items[handle & (POOL_LIMIT - 1)] = 0;
  // An index whose generations have run out is retired, so no handle is ever valid twice.
  if (handle <= UINT32_MAX - POOL_LIMIT) from->spare.items[from->spare.count++] = handle + POOL_LIMIT;
}

void pool_clear(pool *from, void (*release)(void *item)) {
  for (int32_t index = from->handles.count - 1; index >= 0; index--) {
    void *item = pool_at(from, index);
    if (!item) continue;
    if (release) release(item);
    pool_remove(from, from->handles.items[index]);
  }
}

int32_t brasa_census_handles(void) {
  int32_t live = 0;
  for (const pool *each = counted; each; each = each->next)
    for (int32_t index = 0; index < each->handles.count; index++) live += each->handles.items[index] != 0;
  return live;
}
