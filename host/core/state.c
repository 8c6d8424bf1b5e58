#include "core/state.h"

#include <string.h>

#include "core/lifetime.h"

typedef struct {
  void (*visit)(state_pass *pass);
  void (*clear)(void);
} keeper;

typedef struct {
  ARRAY(char) bytes;
  int32_t keeper_count;
} state_copy;

struct state_pass {
  state_copy *copy;
  size_t read;
  int depth; // of pools, within whose restored items every pointer is stale
  bool restoring, failed;
};

enum { KEEPER_LIMIT = 32 };

static keeper keepers[KEEPER_LIMIT];
static int32_t keeper_count;
static pool copies = POOL("copy of the state", state_copy);

static void free_copy(void *item) { array_free(((state_copy *)item)->bytes); }

static void forget_all(void) {
  pool_clear(&copies, free_copy);
  keeper_count = 0;
}

void state_keep(void (*visit)(state_pass *pass), void (*clear)(void)) {
  for (int32_t i = 0; i < keeper_count; i++)
    if (keepers[i].visit == visit) return;
  if (keeper_count == KEEPER_LIMIT) abort();
  keepers[keeper_count++] = (keeper){visit, clear};
  lifetime_on_end_game(forget_all);
  lifetime_on_end_game(clear);
}

bool state_is_restoring(const state_pass *pass) { return pass->restoring; }

void state_bytes(state_pass *pass, void *bytes, size_t size) {
  state_copy *copy = pass->copy;
  if (size == 0) return;
  if (pass->restoring) {
    memcpy(bytes, copy->bytes.items + pass->read, size);
    pass->read += size;
  } else if (!pass->failed && array_reserve(copy->bytes, (size_t)copy->bytes.count + size)) {
    memcpy(copy->bytes.items + copy->bytes.count, bytes, size);
    copy->bytes.count += (int32_t)size;
  } else {
    pass->failed = true;
  }
}

static void *pointer_at(const void *address) {
  void *block;
  memcpy(&block, address, sizeof block);
  return block;
}

// Puts a new block, or NULL if `size` is 0, in place of the one whose pointer lies at `address`.
static void *renew(state_pass *pass, void *address, size_t size) {
  if (pass->depth == 0) free(pointer_at(address));
  void *block = size > 0 ? malloc(size) : NULL;
  // Half of a state would be neither safe to run nor safe to free.
  if (size > 0 && !block) abort();
  memcpy(address, &block, sizeof block);
  return block;
}

void state_items(state_pass *pass, void *items, int32_t *count, int32_t *capacity, size_t item_size) {
  state_value(pass, *count);
  state_value(pass, *capacity);
  if (pass->restoring) renew(pass, items, (size_t)*capacity * item_size);
  state_bytes(pass, pointer_at(items), (size_t)*count * item_size);
}

void state_forget(state_pass *pass, void *items, int32_t *count, int32_t *capacity) {
  if (!pass->restoring) return;
  renew(pass, items, 0);
  *count = *capacity = 0;
}

void state_block(state_pass *pass, void *pointer, size_t size) {
  size = !pass->restoring && pointer_at(pointer) ? size : 0;
  state_value(pass, size);
  if (pass->restoring) renew(pass, pointer, size);
  state_bytes(pass, pointer_at(pointer), size);
}

void state_pool(state_pass *pass, pool *items, void (*visit)(state_pass *pass, void *item),
                void (*release)(void *item)) {
  if (pass->restoring && pass->depth == 0) pool_clear(items, release);
  int32_t count = items->handles.count;
  state_items(pass, &items->items, &count, &items->item_capacity, items->item_size);
  state_array(pass, items->handles);
  state_array(pass, items->spare);
  pass->depth++;
  for (int32_t index = 0; visit && index < count; index++)
    if (pool_at(items, index)) visit(pass, pool_at(items, index));
  pass->depth--;
}

brasa_state_copy brasa_state_take(void) {
  state_copy made = {.keeper_count = keeper_count};
  state_pass pass = {.copy = &made};
  for (int32_t i = 0; i < keeper_count; i++) keepers[i].visit(&pass);
  brasa_state_copy handle;
  state_copy *copy = pass.failed ? NULL : pool_add(&copies, &handle);
  if (!copy) {
    free_copy(&made);
    return 0;
  }
  lifetime_on_end_game(forget_all);
  *copy = made;
  return handle;
}

brasa_status brasa_state_copy_restore(brasa_state_copy self) {
  state_pass pass = {.copy = pool_get(&copies, self), .restoring = true};
  if (!pass.copy) return 0;
  for (int32_t i = keeper_count - 1; i >= pass.copy->keeper_count; i--) keepers[i].clear();
  for (int32_t i = 0; i < pass.copy->keeper_count; i++) keepers[i].visit(&pass);
  return BRASA_OK;
}

brasa_status brasa_state_copy_size(brasa_state_copy self, double *bytes) {
  const state_copy *copy = pool_get(&copies, self);
  if (copy) *bytes = copy->bytes.count;
  return copy != NULL;
}

brasa_status brasa_state_copy_destroy(brasa_state_copy self) {
  state_copy *copy = pool_get(&copies, self);
  if (!copy) return 0;
  free_copy(copy);
  pool_remove(&copies, self);
  return BRASA_OK;
}
