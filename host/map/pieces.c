#include "map/pieces.h"

#include "core/error.h"

enum { PIECE_LIMIT = 1 << 22 };

// Where an edge crosses the two sides of an upright strip.
typedef struct {
  double left, right;
} crossing;

static int compare_numbers(const void *first, const void *second) {
  double a = *(const double *)first, b = *(const double *)second;
  return (a > b) - (a < b);
}

static int compare_crossings(const void *first, const void *second) {
  const crossing *a = first, *b = second;
  double middles[] = {a->left + a->right, b->left + b->right};
  int order = compare_numbers(&middles[0], &middles[1]);
  return order ? order : compare_numbers(&a->left, &b->left);
}

static double y_at(map_point from, map_point to, double x) {
  return x == to.x ? to.y : from.y + (to.y - from.y) * (x - from.x) / (to.x - from.x);
}

// No corner lies inside the strip, so its crossings pair off from the top into pieces.
static brasa_status cut_strip(tile_grid *grid, const map_point *corners, int32_t count, double left, double right) {
  crossing crossings[BRASA_MAP_OUTLINE_LIMIT];
  size_t found = 0;
  for (int32_t i = 0; i < count; i++) {
    map_point from = corners[i], to = corners[(i + 1) % count];
    if (fmin(from.x, to.x) <= left && fmax(from.x, to.x) >= right)
      crossings[found++] = (crossing){y_at(from, to, left), y_at(from, to, right)};
  }
  qsort(crossings, found, sizeof *crossings, compare_crossings);
  for (size_t i = 0; i + 1 < found; i += 2) {
    crossing top = crossings[i], bottom = crossings[i + 1];
    if (bottom.left <= top.left && bottom.right <= top.right) continue;
    if (grid->pieces.count == PIECE_LIMIT)
      return fail("a layer's collision shapes are too intricate: they need over %d convex pieces", PIECE_LIMIT);
    tile_piece piece = {left, right, top.left, top.right, fmax(bottom.left, top.left), fmax(bottom.right, top.right)};
    if (!array_push(grid->pieces, piece)) return 0;
  }
  return BRASA_OK;
}

brasa_status pieces_cut(tile_grid *grid, const map_point *corners, int32_t count) {
  double cuts[BRASA_MAP_OUTLINE_LIMIT];
  for (int32_t i = 0; i < count; i++) {
    if (!(fabs(corners[i].x) + fabs(corners[i].y) < 1e14))
      return fail("a collision shape lies too far from the origin");
    cuts[i] = corners[i].x;
  }
  qsort(cuts, (size_t)count, sizeof *cuts, compare_numbers);
  for (int32_t i = 1; i < count; i++)
    if (cuts[i] - cuts[i - 1] > 1e-9 && !cut_strip(grid, corners, count, cuts[i - 1], cuts[i])) return 0;
  return BRASA_OK;
}

map_box pieces_box(const tile_grid *grid, const tile_shape *shape) {
  map_box box = NO_BOX;
  for (int32_t i = 0; i < shape->piece_count; i++) {
    const tile_piece *piece = &grid->pieces.items[shape->first_piece + i];
    box = box_around(box, (map_box){piece->left, fmin(piece->top_left, piece->top_right), piece->right,
                                    fmax(piece->bottom_left, piece->bottom_right)});
  }
  return box;
}
