// How a subsystem lets its state be copied out and back. It gives one function that names each piece in turn, and that
// function serves both ways: a piece is read when copying out, and written when restoring.
#pragma once

#include "brasa/state.h"
#include "core/pool.h"

typedef struct state_pass state_pass;

// Call it in place of lifetime_on_end_game(clear). `clear` also runs on restoring a copy from before the first call.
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

// A block from malloc, or NULL, of which `pointer` is the address of the only pointer. It comes back elsewhere.
void state_block(state_pass *pass, void *pointer, size_t size);

// A pool with its handles. Restoring passes each present item to `release`, and brings back the old ones byte for byte.
// `visit` must then name every array and block that an item owns, since those pointers are stale. Both may be NULL.
void state_pool(state_pass *pass, pool *items, void (*visit)(state_pass *pass, void *item),
                void (*release)(void *item));

// What the macros call. `items` is the address of the array's pointer.
void state_items(state_pass *pass, void *items, int32_t *count, int32_t *capacity, size_t item_size);
void state_forget(state_pass *pass, void *items, int32_t *count, int32_t *capacity);
