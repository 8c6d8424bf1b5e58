// What lies in a place or in a box's way, bodies and tiles alike.
#pragma once

#include "physics/space.h"

typedef struct {
  tile_piece piece;
  identity who;
  uint32_t owner; // of a tile's grid
  bool solid, one_way;
} obstacle;

enum { SOLID_BODIES = 1, TRIGGER_BODIES = 2, TILES = 4 };

// It must not move bodies or search again.
typedef void obstacle_visitor(const obstacle *found, void *context);

// Visits each body and piece of the sorts in `sorts` that touches an area or nearly does, other than the slot `except`.
void obstacles_visit(space *in, area bounds, int sorts, int32_t except, obstacle_visitor *visit, void *context);

// A body's outline if it were at `shape`.
static inline tile_piece body_piece(const body *self, box shape) {
  tile_piece piece = box_piece(shape);
  if (self->slope > 0) piece.top_left = piece.bottom_left;
  if (self->slope < 0) piece.top_right = piece.bottom_right;
  return piece;
}

static inline obstacle obstacle_of(int32_t slot) {
  const body *self = &bodies[slot];
  return (obstacle){body_piece(self, self->shape), identity_of(slot), 0, !self->trigger, self->one_way};
}

// The obstacle's body, if it is a dynamic one.
static inline body *obstacle_dynamic(const obstacle *found) {
  return found->who.slot > 0 && bodies[found->who.slot].type == BRASA_BODY_TYPE_DYNAMIC ? &bodies[found->who.slot]
                                                                                        : NULL;
}

// A contact whose other side is the obstacle.
brasa_contact obstacle_contact(const obstacle *found);

typedef struct sweep sweep;

// A box's movement, and the first thing in its way.
struct sweep {
  box from;
  double dx, dy, skin;
  int sorts;
  int32_t except;
  // Asked of each obstacle that the box hits or starts inside.
  bool (*stops)(sweep *self, const obstacle *found, outcome result, const impact *at);
  void *context;

  bool hit;
  obstacle first;
  impact at;
};

// Gives `hit`. Of faces that are met together, the one that the box covers most is first.
bool obstacles_sweep(space *in, sweep *movement);
