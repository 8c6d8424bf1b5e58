// Arrays that grow on demand.
#pragma once

#include <stdlib.h>

#include "brasa/core.h"

// The type of an array of `type`. Zeroed, it is empty.
#define ARRAY(type)                                                                                                    \
  struct {                                                                                                             \
    type *items;                                                                                                       \
    int32_t count, capacity;                                                                                           \
  }

// Makes room for `total` items in all, which may move them. Gives a status.
#define array_reserve(array, total)                                                                                    \
  ((int64_t)(total) <= (array).capacity ||                                                                             \
   array_grow(&(array).items, &(array).capacity, (int64_t)(total), sizeof *(array).items))

// Appends an item. Gives a status.
#define array_push(array, ...)                                                                                         \
  (array_reserve(array, (int64_t)(array).count + 1) && ((array).items[(array).count++] = (__VA_ARGS__), BRASA_OK))

#define array_free(array) (free((array).items), (array).items = NULL, (array).count = (array).capacity = 0)

// What array_reserve calls. `items` is the address of the array's pointer.
brasa_status array_grow(void *items, int32_t *capacity, int64_t total, size_t item_size);
