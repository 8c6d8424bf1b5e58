// A moving box against one convex piece.
#pragma once

#include <math.h>

#include "physics/tiles.h"

// Shapes that overlap by no more than this only touch. It absorbs rounding, so that a body which rests on one box does
// not run into the side of the next.
static const double SKIN = 1e-6;

typedef struct {
  double x, y, half_width, half_height;
} box;

typedef struct {
  double left, top, right, bottom;
} area;

typedef enum { MISSES, HITS, STARTS_INSIDE } outcome;

typedef struct {
  double time;  // the share of the movement at which the two touch
  double order; // and at which they would overlap by the skin, which tells a face from the join behind it
  double nx, ny;
  double depth; // of a box that starts inside: how far along the normal the nearest way out is
  bool corner;  // corner met corner, so that either face's normal would do
} impact;

// Unlike fmin and fmax, these compile to one instruction.
static inline double lesser(double a, double b) { return a < b ? a : b; }

static inline double greater(double a, double b) { return a > b ? a : b; }

// What a box covers on its way.
static inline area swept_area(box from, double dx, double dy) {
  double x = from.x + dx, y = from.y + dy;
  return (area){lesser(from.x, x) - from.half_width, lesser(from.y, y) - from.half_height,
                greater(from.x, x) + from.half_width, greater(from.y, y) + from.half_height};
}

static inline area box_area(box shape) {
  return (area){shape.x - shape.half_width, shape.y - shape.half_height, shape.x + shape.half_width,
                shape.y + shape.half_height};
}

static inline area area_grown(area bounds, double margin) {
  return (area){bounds.left - margin, bounds.top - margin, bounds.right + margin, bounds.bottom + margin};
}

static inline area area_around(area a, area b) {
  return (area){lesser(a.left, b.left), lesser(a.top, b.top), greater(a.right, b.right), greater(a.bottom, b.bottom)};
}

static inline bool areas_touch(area a, area b) {
  return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}

static inline area piece_area(const tile_piece *piece) {
  return (area){piece->left, lesser(piece->top_left, piece->top_right), piece->right,
                greater(piece->bottom_left, piece->bottom_right)};
}

static inline tile_piece box_piece(box shape) {
  area edges = box_area(shape);
  return (tile_piece){edges.left, edges.right, edges.top, edges.top, edges.bottom, edges.bottom};
}

static inline bool piece_is_sloped(const tile_piece *piece) {
  return piece->top_left != piece->top_right || piece->bottom_left != piece->bottom_right;
}

// Moves a box by `dx, dy` against a piece, ignoring overlaps of up to `skin`. Fills `found` unless it misses.
outcome sweep_piece(box from, double dx, double dy, const tile_piece *piece, double skin, impact *found);

// Whether a box overlaps a piece by more than `skin`.
bool overlaps_piece(box shape, const tile_piece *piece, double skin);

// Whether a point lies in a piece. Its left and top edges belong to it, so a point on a join is in just one.
bool piece_holds(const tile_piece *piece, double x, double y);

// How far a point is from a piece.
double piece_distance(const tile_piece *piece, double x, double y);
