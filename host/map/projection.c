#include "map/projection.h"

#include <string.h>

#include "core/error.h"

static bool is_isometric(const projection *layout) { return layout->grid.orientation == BRASA_ORIENTATION_ISOMETRIC; }

brasa_status projection_make(const brasa_map_grid *grid, projection *made) {
  double width = grid->tile_width, height = grid->tile_height;
  if (!(width >= 1 && height >= 1 && width <= BRASA_IMAGE_SIDE_LIMIT && height <= BRASA_IMAGE_SIDE_LIMIT))
    return fail("a cell cannot be %gx%g pixels: each side is from 1 to %d", width, height, BRASA_IMAGE_SIDE_LIMIT);
  if (grid->columns < 0 || grid->rows < 0 || greatest(grid->columns, grid->rows) > BRASA_MAP_POSITION_LIMIT ||
      (!grid->infinite && (int64_t)grid->columns * grid->rows > BRASA_MAP_BLOCK_LIMIT))
    return fail("a map cannot be %dx%d cells: the limit is %d in all", grid->columns, grid->rows,
                BRASA_MAP_BLOCK_LIMIT);
  *made = (projection){*grid, width, height, width, height, grid->orientation >= BRASA_ORIENTATION_STAGGERED};
  if (grid->orientation != BRASA_ORIENTATION_HEXAGONAL) made->grid.side = 0;
  if (!made->staggered) return BRASA_OK;

  // Tiled keeps these grids on whole pixels, by rounding down how far a cell's corners stick out.
  double side = made->grid.side, side_x = grid->stagger_x ? side : 0, side_y = side - side_x;
  if (side < 0 || side > BRASA_IMAGE_SIDE_LIMIT) return fail("a hexagon's side cannot be %g pixels", side);
  made->width = fmax(trunc((width - side_x) / 2) * 2 + side_x, 2);
  made->height = fmax(trunc((height - side_y) / 2) * 2 + side_y, 2);
  made->step_x = grid->stagger_x ? (made->width + side) / 2 : made->width;
  made->step_y = grid->stagger_x ? made->height : (made->height + side) / 2;
  return BRASA_OK;
}

static double isometric_origin(const projection *layout) { return floor(layout->grid.rows * layout->width / 2); }

map_point projection_corner(const projection *layout, int32_t column, int32_t row) {
  if (is_isometric(layout))
    return (map_point){((double)column - row - 1) * layout->width / 2 + isometric_origin(layout),
                       ((double)column + row) * layout->height / 2};
  map_point corner = {column * layout->step_x, row * layout->step_y};
  if (!layout->staggered) return corner;
  if (layout->grid.stagger_x && projection_shifts(layout, column)) corner.y += layout->height / 2;
  if (!layout->grid.stagger_x && projection_shifts(layout, row)) corner.x += layout->width / 2;
  return corner;
}

map_point projection_picture_corner(const projection *layout, int32_t column, int32_t row) {
  map_point corner = projection_corner(layout, column, row);
  if (!is_isometric(layout)) return corner;
  return (map_point){ceil(corner.x), ceil(corner.y + fmod(layout->height, 2) / 2)};
}

map_point projection_centre(const projection *layout, int32_t column, int32_t row) {
  map_point corner = projection_corner(layout, column, row);
  return (map_point){corner.x + layout->width / 2, corner.y + layout->height / 2};
}

// By how much a staggered cell would have to be scaled around its centre for its edge to meet the point.
static double gauge(const projection *layout, map_cell cell, map_point point) {
  map_point centre = projection_centre(layout, cell.column, cell.row);
  double x = fabs(point.x - centre.x) / layout->width * 2, y = fabs(point.y - centre.y) / layout->height * 2;
  if (layout->grid.stagger_x) return fmax(y, x + y * (1 - layout->grid.side / layout->width));
  return fmax(x, y + x * (1 - layout->grid.side / layout->height));
}

map_cell projection_cell_at(const projection *layout, map_point point) {
  if (is_isometric(layout)) {
    double across = (point.x - isometric_origin(layout)) / layout->width, down = point.y / layout->height;
    return (map_cell){cell_floor(down + across), cell_floor(down - across)};
  }
  map_cell first = {cell_floor(point.x / layout->step_x), cell_floor(point.y / layout->step_y)}, best = first;
  for (int i = 1; layout->staggered && i < 4; i++) {
    map_cell other = {first.column - (i & 1), first.row - (i >> 1)};
    if (gauge(layout, other, point) < gauge(layout, best, point)) best = other;
  }
  return best;
}

cell_range projection_range(const projection *layout, map_box box) {
  cell_range range = NO_CELLS;
  for (int i = 0; i < 4; i++) {
    map_cell cell = projection_cell_at(layout, (map_point){i & 1 ? box.right : box.left, i & 2 ? box.bottom : box.top});
    range = range_with(range, cell.column, cell.row);
  }
  int32_t more = layout->grid.orientation != BRASA_ORIENTATION_ORTHOGONAL;
  return (cell_range){range.first_column - more, range.first_row - more, range.last_column + more,
                      range.last_row + more};
}

map_box projection_box(const projection *layout, cell_range range) {
  map_box box = NO_BOX;
  if (range_is_empty(range)) return box;
  // The second column and row from each end are there for the shift of a staggered grid.
  const int32_t columns[] = {range.first_column, least(range.first_column + 1, range.last_column), range.last_column};
  const int32_t rows[] = {range.first_row, least(range.first_row + 1, range.last_row), range.last_row};
  for (int i = 0; i < 9; i++) {
    map_point corner = projection_corner(layout, columns[i % 3], rows[i / 3]);
    box = box_around(box, (map_box){corner.x, corner.y, corner.x + layout->width, corner.y + layout->height});
  }
  return box;
}

int projection_outline(const projection *layout, map_point corners[CELL_CORNER_LIMIT]) {
  double w = layout->width, h = layout->height;
  double x = (w - layout->grid.side) / 2, y = (h - layout->grid.side) / 2;
  const map_point box[] = {{0, 0}, {w, 0}, {w, h}, {0, h}};
  const map_point flat[] = {{0, h / 2}, {x, 0}, {w - x, 0}, {w, h / 2}, {w - x, h}, {x, h}};
  const map_point pointed[] = {{w / 2, 0}, {w, y}, {w, h - y}, {w / 2, h}, {0, h - y}, {0, y}};
  if (layout->grid.orientation == BRASA_ORIENTATION_ORTHOGONAL) {
    memcpy(corners, box, sizeof box);
    return 4;
  }
  memcpy(corners, layout->grid.stagger_x ? flat : pointed, sizeof flat);
  return CELL_CORNER_LIMIT;
}

static map_cell rows_shifted(const projection *layout, map_cell cell) {
  return layout->grid.stagger_x ? (map_cell){cell.row, cell.column} : cell;
}

// How many whole cells the shifts of the rows up to this one add up to.
static int32_t drift(const projection *layout, int32_t row) { return (row + layout->grid.stagger_even) >> 1; }

map_cell projection_to_lattice(const projection *layout, map_cell cell) {
  if (!layout->staggered) return cell;
  cell = rows_shifted(layout, cell);
  int32_t leftward = drift(layout, cell.row) - cell.column;
  return (map_cell){cell.row - leftward, leftward};
}

map_cell projection_from_lattice(const projection *layout, map_cell point) {
  if (!layout->staggered) return point;
  int32_t row = point.column + point.row;
  return rows_shifted(layout, (map_cell){drift(layout, row) - point.row, row});
}
