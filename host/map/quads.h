// Turns the cells and stamps of part of a layer into quads.
#pragma once

#include "map/map.h"

enum { QUAD_LIMIT = 1 << 22 };

// Fills a mesh's runs and capacity for its area, origin and stride, and gives as many vertices as that capacity holds:
// four for each quad, row by row. They last until the next call.
brasa_status quads_build(const tile_map *map, map_layer *shown, layer_mesh *mesh, const mesh_vertex **vertices);

// How far outside their cells a layer's tiles may be drawn.
static inline double quads_reach(const map_layer *shown) {
  return fmax(shown->reach, fmax(shown->layout.width, shown->layout.height));
}
