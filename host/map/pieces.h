// Cutting polygons into the convex pieces that physics takes.
#pragma once

#include "map/projection.h"
#include "physics/tiles.h"

// Adds the pieces of a polygon, which may be concave, to the grid's. One that has no area adds none.
brasa_status pieces_cut(tile_grid *grid, const map_point *corners, int32_t count);

// The box around a shape's pieces.
map_box pieces_box(const tile_grid *grid, const tile_shape *shape);

// The y of a piece's top and bottom edges at `x`.
static inline double piece_top(const tile_piece *piece, double x) {
  return piece->top_left + (piece->top_right - piece->top_left) * (x - piece->left) / (piece->right - piece->left);
}

static inline double piece_bottom(const tile_piece *piece, double x) {
  return piece->bottom_left +
         (piece->bottom_right - piece->bottom_left) * (x - piece->left) / (piece->right - piece->left);
}
