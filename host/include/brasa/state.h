// Copies of all that the host holds of a running game, for rewinding. What is made from files, such as images and
// sounds, is not state and is not copied.
#pragma once

#include "brasa/core.h"

/// The host's state at one moment. It ends with the game.
BRASA_HANDLE(brasa_state_copy);

/// Copies the state.
BRASA_API brasa_state_copy brasa_state_take(void);

/// Puts the state back, with the handles that it had.
BRASA_API brasa_status brasa_state_copy_restore(brasa_state_copy self);

/// Changes with each restoring, after which every pointer into an array of the state is stale.
BRASA_API uint32_t brasa_state_restorations(void);

/// How many bytes the copy takes.
BRASA_API brasa_status brasa_state_copy_size(brasa_state_copy self, double *bytes);

/// Frees the copy.
BRASA_API brasa_status brasa_state_copy_destroy(brasa_state_copy self);
