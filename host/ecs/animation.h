// Playheads, as drawing sees them.
#pragma once

#include "brasa/animation.h"

// Indexed by number, from 1.
extern brasa_playhead *playheads;

// The number of the entity's rearmost playhead, or 0.
int32_t animation_first(int32_t slot);
