// The broad phase finds the boxes near a place. It is a stack of grids, each with cells four times as wide as the last.
// A box is listed once, in the cell of its top-left corner on the finest grid whose cells are twice its size, so moving
// it seldom changes a list and sizes may differ without limit. Cells share a table of buckets, whose boxes are compared
// four at a time.
#pragma once

#include "core/state.h"
#include "physics/geometry.h"

enum { BROAD_LEVELS = 16, BROAD_LANES = 4 };

typedef float floats __attribute__((vector_size(16)));

// An area's left, top, right and bottom, in one register. Rounding keeps the order of numbers, so boxes that touch
// still do. The area must lie within a few times BRASA_BODY_PLACE_LIMIT.
static inline floats broad_edges(area bounds) {
  return (floats){(float)bounds.left, (float)bounds.top, (float)bounds.right, (float)bounds.bottom};
}

typedef struct {
  float left[BROAD_LANES], top[BROAD_LANES], right[BROAD_LANES], bottom[BROAD_LANES];
  int32_t ids[BROAD_LANES]; // 0 in an unused lane
  int32_t next;             // a further block of the same bucket, or 0
  int32_t padding[3];
} broad_block;

typedef struct {
  ARRAY(broad_block) blocks; // the buckets, then their further blocks
  int32_t buckets;           // a power of two
  int32_t stride;            // how many buckets lie between a cell and the one below it
  int32_t spare;             // the first of a chain of unused blocks, or 0
  int32_t count;
  float scale;         // cells in a pixel
  float width, height; // of the largest boxes
} broad_level;

typedef struct {
  int32_t bucket, block;
  uint8_t lane, level;
  bool listed;
} broad_place;

// Zeroed, it is empty.
typedef struct {
  broad_level levels[BROAD_LEVELS];
  uint32_t used_levels;      // one bit for each
  ARRAY(broad_place) places; // by id
  ARRAY(int32_t) found;      // has room for every box
  int32_t count;
  int64_t finds; // how many ids its searches have given, until its owner starts the count again
} broad_phase;

// Lists a box under an id above 0, in place of any that it had.
brasa_status broad_set(broad_phase *broad, int32_t id, area bounds);

// The same, but quicker, for a listed box whose size has not changed.
brasa_status broad_move(broad_phase *broad, int32_t id, floats edges);

void broad_remove(broad_phase *broad, int32_t id);

// Fills `found` with the ids, other than `except`, of the boxes that touch an area or very nearly do. Gives its count.
int32_t broad_find(broad_phase *broad, floats edges, int32_t except);

// Whether a listed box is the only one that touches an area around it.
bool broad_is_alone(broad_phase *broad, floats edges, int32_t id);

void broad_free(broad_phase *broad);

void broad_visit(state_pass *pass, broad_phase *broad);
