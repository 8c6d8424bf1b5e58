// How a subsystem lets its state be copied out and back. It gives one function that names each piece in turn, and that
// function serves both ways: a piece is read when copying out, and written when restoring.
#pragma once

#include "brasa/state.h"
#include "core/pool.h"

typedef struct state_pass state_pass;

// Call it in place of lifetime_on_end_game(clear). Restoring first runs every `clear`, and then brings the pieces back
// byte for byte, so `visit` must name every array, block and pointer that they hold.
void state_keep(void (*visit)(state_pass *pass), void (*clear)(void));

// Whether the pieces are being written, so that what is derived from them is to be made again.
bool state_is_restoring(const state_pass *pass);

// Memory that stays where it is. What tells its size must have been named before it.
void state_bytes(state_pass *pass, void *bytes, size_t size);

#define state_value(pass, variable) state_bytes(pass, &(variable), sizeof(variable))

// The count and items of an ARRAY. It comes back with as much room as it had.
#define state_array(pass, array)                                                                                       \
  state_items(pass, &(array).items, &(array).count, &(array).capacity, sizeof *(array).items)

// An ARRAY whose items need not be kept, because they are made again before they are read. It comes back empty.
#define state_scratch(pass, array) state_forget(pass, &(array).items, &(array).count, &(array).capacity)

// A block from malloc, or NULL, that is owned by the pointer at `address`. It comes back elsewhere.
void state_block(state_pass *pass, void *address, size_t size);

// The pointer at `address`, which points into an array, a block or a pool that any subsystem names, or is NULL. It is
// made to follow that once every subsystem has been restored.
void state_pointer(state_pass *pass, void *address);

// A pool of the subsystem's own, with its handles. `visit`, unless it is NULL, names what each item holds.
void state_pool(state_pass *pass, pool *items, void (*visit)(state_pass *pass, void *item));

// What the macros call. `items` is the address of the array's pointer.
void state_items(state_pass *pass, void *items, int32_t *count, int32_t *capacity, size_t item_size);
void state_forget(state_pass *pass, void *items, int32_t *count, int32_t *capacity);
