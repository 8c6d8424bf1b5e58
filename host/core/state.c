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

typedef struct {
  uintptr_t from;
  size_t size;
  char *to;
} block_move;

struct state_pass {
  state_copy *copy;
  size_t read;
  ARRAY(block_move) moves;
  ARRAY(void *) pointers; // the addresses of those that are to follow
  bool restoring, failed;
};

enum { KEEPER_LIMIT = 32 };

static keeper keepers[KEEPER_LIMIT];
static int32_t keeper_count;
static uint32_t restorations;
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

// Half of a state would be safe neither to run nor to free.
static void insist(bool has_memory) {
  if (!has_memory) abort();
}

// Names the first `used` bytes of a block of `size`.
static void pass_block(state_pass *pass, void *address, size_t size, size_t used) {
  void *block = pointer_at(address);
  state_value(pass, block);
  if (pass->restoring) {
    block_move move = {(uintptr_t)block, size, size > 0 ? malloc(size) : NULL};
    if (size > 0) insist(move.to && array_push(pass->moves, move));
    block = move.to;
    memcpy(address, &block, sizeof block);
  }
  if (block) state_bytes(pass, block, used);
}

void state_items(state_pass *pass, void *items, int32_t *count, int32_t *capacity, size_t item_size) {
  state_bytes(pass, count, sizeof *count);
  state_bytes(pass, capacity, sizeof *capacity);
  pass_block(pass, items, (size_t)*capacity * item_size, (size_t)*count * item_size);
}

void state_forget(state_pass *pass, void *items, int32_t *count, int32_t *capacity) {
  pass_block(pass, items, 0, 0);
  if (pass->restoring) *count = *capacity = 0;
}

void state_block(state_pass *pass, void *address, size_t size) {
  size = pointer_at(address) ? size : 0;
  state_value(pass, size);
  pass_block(pass, address, size, size);
}

void state_pointer(state_pass *pass, void *address) {
  state_bytes(pass, address, sizeof(void *));
  if (pass->restoring && pointer_at(address)) insist(array_push(pass->pointers, address));
}

void state_pool(state_pass *pass, pool *items, void (*visit)(state_pass *pass, void *item)) {
  if (pass->restoring) {
    free(items->items);
    array_free(items->handles);
    array_free(items->spare);
  }
  int32_t count = items->handles.count;
  state_items(pass, &items->items, &count, &items->item_capacity, items->item_size);
  state_array(pass, items->handles);
  state_array(pass, items->spare);
  for (int32_t index = 0; visit && index < count; index++)
    if (pool_at(items, index)) visit(pass, pool_at(items, index));
}

static int compare_places(const void *key, const void *item) {
  const block_move *place = key, *move = item;
  return place->from < move->from ? -1 : place->from >= move->from + move->size;
}

static void follow_moves(state_pass *pass) {
  size_t count = (size_t)pass->moves.count;
  if (count > 0) qsort(pass->moves.items, count, sizeof(block_move), compare_places);
  for (int32_t i = 0; count > 0 && i < pass->pointers.count; i++) {
    block_move place = {.from = (uintptr_t)pointer_at(pass->pointers.items[i])};
    const block_move *move = bsearch(&place, pass->moves.items, count, sizeof place, compare_places);
    char *moved = move ? move->to + (place.from - move->from) : NULL;
    if (moved) memcpy(pass->pointers.items[i], &moved, sizeof moved);
  }
  array_free(pass->moves);
  array_free(pass->pointers);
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
  for (int32_t i = keeper_count - 1; i >= 0; i--) keepers[i].clear();
  for (int32_t i = 0; i < pass.copy->keeper_count; i++) keepers[i].visit(&pass);
  follow_moves(&pass);
  restorations++;
  return BRASA_OK;
}

uint32_t brasa_state_restorations(void) { return restorations; }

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
