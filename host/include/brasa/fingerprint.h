// Hashes with which a replay tells whether a run is still the same. They are part of its format, so they never change.
#pragma once

#include "brasa/entities.h"

/// Mixes a number into `hash`.
BRASA_API uint32_t brasa_fingerprint_mix(uint32_t hash, double number);

/// The hash of how many entities a world has, and of the places, velocities and angles of at most about `limit` of
/// them, evenly spread.
BRASA_API brasa_status brasa_fingerprint_entities(brasa_world world, int32_t limit, uint32_t *hash);
