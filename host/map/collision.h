// Each layer keeps a collision grid for physics in step with its tiles. A shape that lies within a rectangular cell is
// that cell's; any other is loose.
#pragma once

#include "map/cells.h"
#include "map/projection.h"
#include "physics/tiles.h"

struct tile_map;
struct map_layer;

// The shapes of one tile, placed one way. They follow each other in the grid's shapes.
typedef struct {
  uint16_t first, count;
  uint16_t in_cell; // the one that a cell can hold, or 0
} shape_run;

typedef struct {
  int32_t loose, next; // `next` counts from 1, and 0 ends the list
} loose_link;

typedef struct {
  tile_grid grid;
  ARRAY(shape_run) runs;
  cell_plane run_places; // by a tile's number and its flags: 1 more than the index of its run
  ARRAY(shape_run) stamp_runs;
  // The loose shapes by where they are: each bucket starts a list of links, and so do those too large for buckets.
  cell_plane buckets;
  ARRAY(loose_link) links;
  int32_t large;
  map_box loose_bounds;
  bool attached, stale; // `stale`: the loose shapes no longer match the cells
} layer_collision;

// Gets a piece, where its shape is measured from in the world, and that shape. Returning true ends the search.
typedef bool (*piece_test)(const tile_piece *piece, map_point origin, const tile_shape *shape, void *context);

// Follows an edit of a cell, before the cell itself changes.
brasa_status collision_edit(struct tile_map *map, struct map_layer *edited, int32_t column, int32_t row,
                            uint32_t before, uint32_t value);

// A map whose collision is up to date. NULL is a failure.
struct tile_map *collision_settled_map(brasa_tilemap handle);

// Whether `test` holds for a piece, of those that may touch a small box of the world. The top layer is tried first.
bool collision_any(const struct tile_map *map, map_box box, piece_test test, void *context);

// The box of the world around all of a map's pieces.
map_box collision_bounds(const struct tile_map *map);

void collision_free(layer_collision *collision, brasa_world world);
