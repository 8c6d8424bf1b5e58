// The collision grid. A map owns and fills one, and attaches it to a scene; physics only reads it. Cells and shapes may
// change at any time outside a call into physics, with no need to tell it.
//
// When a body meets a cell, Lua's `other` is { kind = "tile", column, row, x, y, trigger, map }: the cell as it is
// numbered here, the centre of the piece, tile_trigger_name of the shape's trigger, and whatever the map's script has
// put in require("brasa.physics.tiles").owners[grid.owner].
#pragma once

#include "brasa/entities.h"
#include "core/state.h"

enum { TILE_CHUNK_BITS = 5, TILE_CHUNK_SIZE = 1 << TILE_CHUNK_BITS, TILE_SHAPE_LIMIT = 65535 };

// A convex piece with upright sides, in pixels with y down. Its top and bottom edges are each given by their y at
// `left` and at `right`, so it is a box, a floor's slope, a ceiling's slope or both. It needs left < right, and a top
// that is nowhere below its bottom. Any polygon can be cut into such pieces at the x of its corners.
typedef struct {
  double left, right;
  double top_left, top_right;
  double bottom_left, bottom_right;
} tile_piece;

static inline tile_piece tile_box(double x, double y, double width, double height) {
  return (tile_piece){x, x + width, y, y, y + height, y + height};
}

// What a cell holds. Its pieces are measured from the cell's top-left corner and lie within the cell.
typedef struct {
  int32_t first_piece, piece_count; // in the grid's `pieces`
  uint32_t trigger;                 // from tile_trigger_number, or 0. Its pieces are then reported when touched
  bool solid;                       // its pieces stop bodies
  bool one_way;                     // with `solid`: only those that come down on a piece's top
} tile_shape;

// A shape that stands free of the cells, such as an object's or an isometric tile's. Its pieces are measured from
// `x, y`, which is itself measured from the grid's origin, and may have any size.
typedef struct {
  double x, y;
  int32_t column, row; // only reported to Lua
  uint16_t shape;
} tile_loose;

typedef struct {
  int32_t x, y;    // the first cell's column and row, shifted right by TILE_CHUNK_BITS
  uint16_t *cells; // row by row; NULL in an unused place of the table
} tile_chunk;

// Zeroed, it is empty. Set the cell's size before attaching it.
typedef struct {
  double x, y; // where cell 0, 0 has its top-left corner
  double cell_width, cell_height;
  uint32_t owner;           // any number by which Lua knows the map
  ARRAY(tile_piece) pieces; // the map pushes onto these three
  ARRAY(tile_shape) shapes; // a cell's number n, from 1, means shapes.items[n - 1]; 0 is empty
  ARRAY(tile_loose) loose;  // after a change to these, their shapes or the origin, attach the grid again

  // Kept by tile_grid_set.
  tile_chunk *chunks; // a hash table whose size is a power of two
  int32_t chunk_count, chunk_capacity;
  int32_t first_column, first_row, last_column, last_row; // around every cell ever filled, if chunk_count > 0
} tile_grid;

// The place in the table where a chunk is, or would go. The table must exist.
static inline tile_chunk *tile_grid_chunk(const tile_grid *grid, int32_t x, int32_t y) {
  uint32_t mask = (uint32_t)grid->chunk_capacity - 1, hash = (uint32_t)x * 0x9e3779b1U + (uint32_t)y * 0x85ebca77U;
  for (uint32_t place = hash ^ hash >> 15;; place++) {
    tile_chunk *chunk = &grid->chunks[place & mask];
    if (!chunk->cells || (chunk->x == x && chunk->y == y)) return chunk;
  }
}

static inline int32_t tile_place_in_chunk(int32_t column, int32_t row) {
  return (row & (TILE_CHUNK_SIZE - 1)) * TILE_CHUNK_SIZE + (column & (TILE_CHUNK_SIZE - 1));
}

// A cell's shape, or NULL if it is empty. Any column and row may be asked for, negative ones too.
static inline const tile_shape *tile_grid_at(const tile_grid *grid, int32_t column, int32_t row) {
  if (!grid->chunks) return NULL;
  const uint16_t *cells = tile_grid_chunk(grid, column >> TILE_CHUNK_BITS, row >> TILE_CHUNK_BITS)->cells;
  int32_t number = cells ? cells[tile_place_in_chunk(column, row)] : 0;
  return number > 0 && number <= grid->shapes.count ? &grid->shapes.items[number - 1] : NULL;
}

// Gives a cell the shape of that number, or empties it with 0. Only chunks that have held a shape take memory.
brasa_status tile_grid_set(tile_grid *grid, int32_t column, int32_t row, uint16_t shape);

// Frees the grid's arrays and zeroes it. Detach it first, or fill and attach it again before the next tick.
void tile_grid_free(tile_grid *grid);

// Names what a grid holds, for whoever names the grid itself.
void tile_grid_visit(state_pass *pass, tile_grid *grid);

// The number of a trigger's name, the same throughout a game. Returns 0 after a failure.
uint32_t tile_trigger_number(const char *name);

// The name that has this number, or NULL.
const char *tile_trigger_name(uint32_t number);

// Makes a scene's bodies and queries meet the grid, which must stay at its address until it is detached or the scene
// ends. A scene may have several. Attaching one again rereads its loose shapes.
brasa_status physics_attach(brasa_world world, const tile_grid *grid);

// Undoes that. It does nothing if the grid is not attached or the scene has ended.
void physics_detach(brasa_world world, const tile_grid *grid);
