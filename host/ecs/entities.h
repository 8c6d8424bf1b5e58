// The entities' arrays and worlds, as other subsystems see them.
#pragma once

#include "brasa/entities.h"
#include "core/pool.h"

// Indexed by slot, from 1. They exist once a world does.
extern brasa_motion *motions;
extern brasa_pose *poses;
extern brasa_look *looks;

typedef struct {
  ARRAY(int32_t) slots;   // in spawn order
  ARRAY(int32_t) ordered; // in this frame's drawing order, if a layer is sorted
  uint32_t sorted_layers; // one bit for each
} entity_world;

extern pool entity_worlds;

// The highest slot that any game of this process has used.
int32_t entities_most_slots(void);

// Whether `slot` may index the arrays.
bool entities_has_slot(int32_t slot);
