#include "rigid/outline.h"

#include "core/numbers.h"

// Corners that are nearer than this are one, so that every side has a direction.
static const double GRAIN = 1e-5;

static void join_corners(outline *made, const cpVect *corners, int32_t count) {
  made->radius = 0;
  made->count = 0;
  made->bounds = (area){corners[0].x, corners[0].y, corners[0].x, corners[0].y};
  for (int32_t i = 0; i < count; i++) {
    cpVect corner = corners[i], side = cpvsub(corner, corners[i > 0 ? i - 1 : count - 1]);
    made->bounds = area_around(made->bounds, (area){corner.x, corner.y, corner.x, corner.y});
    if (cpvlengthsq(side) > GRAIN * GRAIN)
      made->sides[made->count++] = (struct cpSplittingPlane){corner, cpvnormalize(cpvrperp(side))};
  }
}

void outline_of_form(outline *made, const form *shape, cpVect place, double angle) {
  if (shape->radius > 0) {
    made->radius = shape->radius;
    made->centre = place;
    made->count = 0;
    made->bounds = box_area((box){place.x, place.y, shape->radius, shape->radius});
    return;
  }
  cpVect corners[BRASA_RIGID_CORNER_LIMIT] = {0}, turn = cpvforangle(angle);
  for (int32_t i = 0; i < shape->count; i++) corners[i] = cpvadd(place, cpvrotate(shape->corners[i], turn));
  join_corners(made, corners, shape->count);
}

void outline_of_piece(outline *made, const tile_piece *piece) {
  cpVect corners[] = {{piece->left, piece->top_left},
                      {piece->right, piece->top_right},
                      {piece->right, piece->bottom_right},
                      {piece->left, piece->bottom_left}};
  join_corners(made, corners, 4);
}

void outline_flatten(outline *shape) {
  if (shape->radius == 0) return;
  // A quarter's corners, mirrored so that opposite ones agree to the last bit.
  static const double ACROSS[] = {1, 0.847759065022574, 0.566454497350521, 0.198912367379658};
  cpVect corners[BRASA_RIGID_CORNER_LIMIT];
  for (int32_t i = 0; i < 4; i++) {
    cpVect corner = cpvmult(cpv(ACROSS[i], ACROSS[3 - i]), shape->radius);
    for (int32_t quarter = 0; quarter < 4; quarter++, corner = cpvperp(corner))
      corners[quarter * 4 + i] = cpvadd(shape->centre, corner);
  }
  join_corners(shape, corners, BRASA_RIGID_CORNER_LIMIT);
}

void outline_shift(outline *moved, const outline *shape, cpVect by) {
  area bounds = shape->bounds;
  moved->radius = shape->radius;
  moved->centre = shape->radius > 0 ? cpvadd(shape->centre, by) : cpvzero;
  moved->bounds = (area){bounds.left + by.x, bounds.top + by.y, bounds.right + by.x, bounds.bottom + by.y};
  moved->count = shape->count;
  for (int32_t i = 0; i < shape->count; i++)
    moved->sides[i] = (struct cpSplittingPlane){cpvadd(shape->sides[i].v0, by), shape->sides[i].n};
}

static tile_piece strip(const outline *shape, double left, double right) {
  tile_piece piece = {.left = left, .right = right};
  double middle = (left + right) / 2;
  for (int32_t i = 0; i < shape->count; i++) {
    cpVect from = outline_side_start(shape, i), to = shape->sides[i].v0;
    if ((from.x <= middle) == (to.x <= middle)) continue;
    double at_left = from.y + (to.y - from.y) * clamp((left - from.x) / (to.x - from.x), 0, 1);
    double at_right = from.y + (to.y - from.y) * clamp((right - from.x) / (to.x - from.x), 0, 1);
    *(to.x > from.x ? &piece.top_left : &piece.bottom_left) = at_left;
    *(to.x > from.x ? &piece.top_right : &piece.bottom_right) = at_right;
  }
  return piece;
}

int32_t outline_cut(const outline *shape, tile_piece pieces[BRASA_RIGID_CORNER_LIMIT]) {
  int32_t count = 0;
  for (double left = shape->bounds.left; left < shape->bounds.right && count < BRASA_RIGID_CORNER_LIMIT;) {
    double right = shape->bounds.right;
    for (int32_t i = 0; i < shape->count; i++) {
      double x = shape->sides[i].v0.x;
      if (x > left + GRAIN && x < shape->bounds.right - GRAIN) right = lesser(right, x);
    }
    pieces[count++] = strip(shape, left, right);
    left = right;
  }
  return count;
}
