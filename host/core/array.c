#include "core/array.h"

#include <string.h>

#include "core/error.h"

brasa_status array_grow(void *items, int32_t *capacity, int64_t total, size_t item_size) {
  int64_t doubled = *capacity < 8 ? 16 : (int64_t)*capacity * 2;
  int64_t wanted = doubled > total && doubled <= INT32_MAX ? doubled : total;
  void *block;
  memcpy(&block, items, sizeof block);
  block = wanted <= INT32_MAX ? realloc(block, (size_t)wanted * item_size) : NULL;
  if (!block) return fail("out of memory");
  memcpy(items, &block, sizeof block);
  *capacity = (int32_t)wanted;
  return BRASA_OK;
}
