// Where the cells of each orientation lie, in pixels from the top-left corner of the box around a finite grid.
#pragma once

#include <math.h>

#include "brasa/map.h"
#include "core/numbers.h"

typedef struct {
  double x, y;
} map_point;

typedef struct {
  double left, top, right, bottom;
} map_box;

typedef struct {
  int32_t column, row;
} map_cell;

// Both ends are included. It is empty if a first lies after its last.
typedef struct {
  int32_t first_column, first_row, last_column, last_row;
} cell_range;

#define NO_BOX ((map_box){INFINITY, INFINITY, -INFINITY, -INFINITY})
#define NO_CELLS ((cell_range){INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN})

typedef struct {
  brasa_map_grid grid;
  double width, height;  // of the box around one cell
  double step_x, step_y; // between the columns and the rows
  bool staggered;        // or hexagonal
} projection;

enum { CELL_CORNER_LIMIT = 6 };

brasa_status projection_make(const brasa_map_grid *grid, projection *made);

// The top-left corner of the box around a cell.
map_point projection_corner(const projection *layout, int32_t column, int32_t row);

// The same for drawing its tile. Isometric cells of an odd size lie on half pixels. Tiled rounds those up, after it has
// moved the tiles down by half a pixel if the height is odd.
map_point projection_picture_corner(const projection *layout, int32_t column, int32_t row);

map_point projection_centre(const projection *layout, int32_t column, int32_t row);

map_cell projection_cell_at(const projection *layout, map_point point);

// Holds at least every cell whose box touches `box`.
cell_range projection_range(const projection *layout, map_box box);

// The box around a range of cells.
map_box projection_box(const projection *layout, cell_range range);

// Writes the corners of a cell, from its box's top-left corner, and returns how many they are.
int projection_outline(const projection *layout, map_point corners[CELL_CORNER_LIMIT]);

// Lattice coordinates are those in which the cells that share an edge always differ by the same amounts: by 1 in one of
// the two, and on a hexagonal grid also by 1 in one and -1 in the other.
map_cell projection_to_lattice(const projection *layout, map_cell cell);
map_cell projection_from_lattice(const projection *layout, map_cell point);

// Whether this column, or row, is one of the shifted ones.
static inline bool projection_shifts(const projection *layout, int32_t index) {
  return (index & 1) != layout->grid.stagger_even;
}

// Rounds down to a column or row. What lies too far out gives the first one past the limit.
static inline int32_t cell_floor(double value) {
  return (int32_t)floor(clamp(value, -BRASA_MAP_POSITION_LIMIT - 1, BRASA_MAP_POSITION_LIMIT + 1));
}

static inline int32_t least(int32_t a, int32_t b) { return a < b ? a : b; }

static inline int32_t greatest(int32_t a, int32_t b) { return a > b ? a : b; }

static inline bool range_is_empty(cell_range range) {
  return range.first_column > range.last_column || range.first_row > range.last_row;
}

static inline bool range_holds(cell_range range, int32_t column, int32_t row) {
  return column >= range.first_column && column <= range.last_column && row >= range.first_row && row <= range.last_row;
}

static inline cell_range range_with(cell_range range, int32_t column, int32_t row) {
  return (cell_range){least(range.first_column, column), least(range.first_row, row),
                      greatest(range.last_column, column), greatest(range.last_row, row)};
}

static inline cell_range range_common(cell_range a, cell_range b) {
  return (cell_range){greatest(a.first_column, b.first_column), greatest(a.first_row, b.first_row),
                      least(a.last_column, b.last_column), least(a.last_row, b.last_row)};
}

static inline map_box box_around(map_box a, map_box b) {
  return (map_box){fmin(a.left, b.left), fmin(a.top, b.top), fmax(a.right, b.right), fmax(a.bottom, b.bottom)};
}

static inline map_box box_common(map_box a, map_box b) {
  return (map_box){fmax(a.left, b.left), fmax(a.top, b.top), fmin(a.right, b.right), fmin(a.bottom, b.bottom)};
}

static inline map_box box_grown(map_box box, double margin) {
  return (map_box){box.left - margin, box.top - margin, box.right + margin, box.bottom + margin};
}

static inline map_box box_moved(map_box box, double x, double y) {
  return (map_box){box.left + x, box.top + y, box.right + x, box.bottom + y};
}

static inline bool box_touches(map_box a, map_box b) {
  return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}

static inline bool box_holds(map_box outer, map_box inner) {
  return outer.left <= inner.left && outer.top <= inner.top && outer.right >= inner.right &&
         outer.bottom >= inner.bottom;
}
