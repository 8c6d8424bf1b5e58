// Maps and their layers, as the files of this folder share them.
#pragma once

#include "core/error.h"
#include "map/cells.h"
#include "map/collision.h"
#include "map/mesh.h"
#include "map/tileset.h"

typedef struct {
  brasa_stamp placed;
  map_box box;
  map_cell owner; // if it is stacked
} map_stamp;

// Everything in it is measured from its own offset.
typedef struct map_layer {
  brasa_layer_options options;
  projection layout;
  cell_plane cells;
  cell_range filled; // around every cell that ever was
  float reach;       // the greatest of its tiles'
  cell_plane edited; // a bit for each cell that has been set since loading, 32 columns to a value
  cell_plane loaded; // what those were loaded with
  ARRAY(map_stamp) stamps;
  map_box stamp_bounds;
  uint32_t version; // changes with its cells
  layer_collision collision;
  layer_drawing drawing;
} map_layer;

typedef struct tile_map {
  projection layout;
  tile_set set;
  ARRAY(map_layer *) layers;
  int64_t cells_read;
  brasa_world world; // 0 until it is attached
} tile_map;

// A stale handle is a failure.
tile_map *map_get(brasa_tilemap handle);

// Gives both a map and one of its layers.
brasa_status map_get_layer(brasa_tilemap handle, int32_t index, tile_map **map, map_layer **found);

// The cells of a finite grid, or those that any layer of an infinite one has filled.
cell_range map_extent(const tile_map *map);

// Fills `count` cells of a row, while loading. `base` is added to each value that is not 0.
brasa_status map_fill(tile_map *map, map_layer *into, map_cell first, const uint32_t *values, int32_t count,
                      uint32_t base);

static inline bool map_is_edited(map_layer *holder, int32_t column, int32_t row) {
  return cells_get(&holder->edited, column >> 5, row) >> (column & 31) & 1;
}

// Whether a stamp is still there.
static inline bool map_stamp_stays(map_layer *holder, const map_stamp *stamp) {
  return !stamp->placed.stacked || !map_is_edited(holder, stamp->owner.column, stamp->owner.row);
}
