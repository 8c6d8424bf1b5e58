// A component is a set of slots and one column for each of its fields. A column has a place for every slot, but only
// the pages in use take memory. So it grows without moving, and its memory is never given back while the process runs.
#pragma once

#include "brasa/entities.h"

/// One field of every entity, by slot. It lasts until the game ends.
BRASA_HANDLE(brasa_column);

/// Some of the slots, as one bit for each.
BRASA_HANDLE(brasa_slot_set);

/// Makes a column of zeros, whose items have up to eight bytes.
BRASA_API brasa_column brasa_components_new_column(int32_t item_size);

/// The column's first byte.
BRASA_API uint8_t *brasa_column_bytes(brasa_column self);

/// Makes an empty set.
BRASA_API brasa_slot_set brasa_components_new_set(void);

/// Frees the set.
BRASA_API brasa_status brasa_slot_set_destroy(brasa_slot_set self);

/// The set's bits: slot n is bit n % 32 of word n / 32.
BRASA_API int32_t *brasa_slot_set_words(brasa_slot_set self);

/// Makes the set hold the slots that are in all of `present` and none of `absent`, and counts them.
BRASA_API brasa_status brasa_slot_set_select(brasa_slot_set self, const brasa_slot_set *present, int32_t present_count,
                                             const brasa_slot_set *absent, int32_t absent_count, int32_t *count);

/// Adds the slots that are in `from` and not in `except`, and takes them out of `from`.
BRASA_API brasa_status brasa_slot_set_take(brasa_slot_set self, brasa_slot_set from, brasa_slot_set except);

/// The set's slots in rising order. They last until the next call.
BRASA_API int32_t *brasa_slot_set_list(brasa_slot_set self, int32_t *count);
