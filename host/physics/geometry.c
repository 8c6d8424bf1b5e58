#include "physics/geometry.h"

#include "core/numbers.h"

enum { UPRIGHT_FACES = 4, FACE_LIMIT = 6 };

// A side of the piece, and how far outside it the box is.
typedef struct {
  double nx, ny, gap;
} face;

// The edge from `left, y` that falls by `fall` over `width`. `side` is -1 for a top and 1 for a bottom.
static face sloped_face(box from, double left, double y, double width, double fall, double side) {
  double length = sqrt(width * width + fall * fall), nx = -side * fall / length, ny = side * width / length;
  double reach = fabs(nx) * from.half_width + fabs(ny) * from.half_height;
  return (face){nx, ny, nx * (from.x - left) + ny * (from.y - y) - reach};
}

// Top and bottom come first and so win ties: a corner that meets a corner lands on it.
static inline int list_faces(box from, const tile_piece *piece, face faces[FACE_LIMIT]) {
  area outer = piece_area(piece), inner = box_area(from);
  faces[0] = (face){0, -1, outer.top - inner.bottom};
  faces[1] = (face){0, 1, inner.top - outer.bottom};
  faces[2] = (face){-1, 0, outer.left - inner.right};
  faces[3] = (face){1, 0, inner.left - outer.right};
  int count = UPRIGHT_FACES;
  double width = piece->right - piece->left;
  if (piece->top_left != piece->top_right)
    faces[count++] = sloped_face(from, piece->left, piece->top_left, width, piece->top_right - piece->top_left, -1);
  if (piece->bottom_left != piece->bottom_right)
    faces[count++] =
        sloped_face(from, piece->left, piece->bottom_left, width, piece->bottom_right - piece->bottom_left, 1);
  return count;
}

outcome sweep_piece(box from, double dx, double dy, const tile_piece *piece, double skin, impact *found) {
  face faces[FACE_LIMIT];
  int count = list_faces(from, piece, faces), entered = -1, nearest = 0;
  // Movement along a slope is only parallel to it within rounding.
  double parallel = 1e-12 * (fabs(dx) + fabs(dy)), leaves = INFINITY;
  impact best = {.order = -1};
  for (int i = 0; i < count; i++) {
    double closing = -(dx * faces[i].nx + dy * faces[i].ny), gap = faces[i].gap;
    if (gap < -skin) {
      if (closing < 0) leaves = lesser(leaves, (gap + skin) / closing);
      if (gap > faces[nearest].gap) nearest = i;
      continue;
    }
    if (closing <= parallel || gap > closing) return MISSES;
    double order = (gap + skin) / closing;
    best.time = greater(best.time, gap / closing);
    if (order >= best.order) best.corner = order == best.order;
    if (order > best.order) {
      best.order = order;
      entered = i;
    }
  }
  if (entered < 0) {
    *found = (impact){.nx = faces[nearest].nx, .ny = faces[nearest].ny, .depth = -faces[nearest].gap};
    return STARTS_INSIDE;
  }
  if (best.order > leaves) return MISSES;
  // At the foot of a ramp, its side has no height.
  for (int i = UPRIGHT_FACES; i < count && faces[entered].ny == 0; i++) {
    double closing = -(dx * faces[i].nx + dy * faces[i].ny);
    if (faces[i].gap - closing * best.time >= -skin) entered = i;
  }
  best.nx = faces[entered].nx;
  best.ny = faces[entered].ny;
  *found = best;
  return HITS;
}

bool overlaps_piece(box shape, const tile_piece *piece, double skin) {
  impact ignored;
  return sweep_piece(shape, 0, 0, piece, skin, &ignored) == STARTS_INSIDE;
}

bool piece_holds(const tile_piece *piece, double x, double y) {
  if (x < piece->left || x >= piece->right) return false;
  double along = (x - piece->left) / (piece->right - piece->left);
  return y >= piece->top_left + (piece->top_right - piece->top_left) * along &&
         y < piece->bottom_left + (piece->bottom_right - piece->bottom_left) * along;
}

static double edge_distance(double x, double y, double x1, double y1, double x2, double y2) {
  double dx = x2 - x1, dy = y2 - y1, along = clamp(((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy), 0, 1);
  double away_x = x - x1 - dx * along, away_y = y - y1 - dy * along;
  return sqrt(away_x * away_x + away_y * away_y);
}

double piece_distance(const tile_piece *piece, double x, double y) {
  if (piece_holds(piece, x, y)) return 0;
  double left = piece->left, right = piece->right;
  return lesser(lesser(edge_distance(x, y, left, piece->top_left, right, piece->top_right),
                       edge_distance(x, y, left, piece->bottom_left, right, piece->bottom_right)),
                lesser(edge_distance(x, y, left, piece->top_left, left, piece->bottom_left),
                       edge_distance(x, y, right, piece->top_right, right, piece->bottom_right)));
}
