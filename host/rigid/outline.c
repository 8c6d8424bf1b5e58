#include "rigid/outline.h"

#include "core/numbers.h"

// Corners that are nearer than this are one, so that every side has a direction.
static const double GRAIN = 1e-5;

enum { APPROACH_LIMIT = 12 };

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
    cpVect from = shape->sides[i > 0 ? i - 1 : shape->count - 1].v0, to = shape->sides[i].v0;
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

typedef union {
  cpShape any;
  cpCircleShape circle;
  cpPolyShape polygon;
} library_shape;

// Fills in what cpCollide reads, for the outline grown by `margin`.
static const cpShape *present(library_shape *made, const outline *shape, double margin, cpHashValue name) {
  static const cpShapeClass CIRCLE = {.type = CP_CIRCLE_SHAPE}, POLYGON = {.type = CP_POLY_SHAPE};
  made->any.klass = shape->radius > 0 ? &CIRCLE : &POLYGON;
  made->any.bb = (cpBB){shape->bounds.left, shape->bounds.top, shape->bounds.right, shape->bounds.bottom};
  made->any.hashid = name;
  if (shape->radius > 0) {
    made->circle.tc = shape->centre;
    made->circle.r = shape->radius + margin;
  } else {
    made->polygon.r = margin;
    made->polygon.count = shape->count;
    made->polygon.planes = (struct cpSplittingPlane *)shape->sides;
  }
  return &made->any;
}

bool outlines_meet(const outline *first, const outline *second, double margin, meeting *found) {
  if ((first->radius == 0 && first->count < 3) || (second->radius == 0 && second->count < 3)) return false;
  // The library takes a circle before a polygon.
  bool swapped = first->radius == 0 && second->radius > 0;
  library_shape one, two;
  const cpShape *a = present(&one, swapped ? second : first, margin, 0x100);
  const cpShape *b = present(&two, swapped ? first : second, 0, 0x10000);
  // Its search starts along the line between the boxes' centres, so there must be one.
  if (cpvnear(cpBBCenter(a->bb), cpBBCenter(b->bb), 0.01)) one.any.bb = cpBBOffset(a->bb, cpv(0.3, -1));
  struct cpContact points[CP_MAX_CONTACTS_PER_ARBITER];
  struct cpCollisionInfo result = cpCollide(a, b, 0, points);
  if (result.count == 0 || !(cpvlengthsq(result.n) > 0.5)) return false;
  found->count = result.count;
  found->normal = swapped ? cpvneg(result.n) : result.n;
  found->gap = margin;
  for (int32_t i = 0; i < result.count; i++) {
    cpVect on_a = cpvsub(points[i].r1, cpvmult(result.n, margin)), on_b = points[i].r2;
    found->first[i] = swapped ? on_b : on_a;
    found->second[i] = swapped ? on_a : on_b;
    found->features[i] = points[i].hash;
    found->gaps[i] = cpvdot(cpvsub(on_b, on_a), result.n);
    found->gap = lesser(found->gap, found->gaps[i]);
  }
  return true;
}

bool outlines_approach(const outline *first, const outline *second, cpVect way, double margin, meeting *found) {
  area from = first->bounds, to = {from.left + way.x, from.top + way.y, from.right + way.x, from.bottom + way.y};
  double reach = margin + cpvlength(way), time = 0;
  if (!areas_touch(area_grown(area_around(from, to), margin), second->bounds) ||
      !outlines_meet(first, second, reach, found))
    return false;
  // Going on until they nearly touch keeps a corner that it only passes from standing in its way.
  for (int32_t tries = 0; found->gap > margin && tries < APPROACH_LIMIT; tries++) {
    double closing = cpvdot(way, found->normal);
    if (closing * (1 - time) <= found->gap - margin) return false;
    time = lesser(time + (found->gap - margin / 2) / closing, 1);
    outline moved;
    outline_shift(&moved, first, cpvmult(way, time));
    if (!outlines_meet(&moved, second, reach, found)) return false;
  }
  double closed = cpvdot(way, found->normal) * time;
  found->gap += closed;
  for (int32_t i = 0; i < found->count; i++) {
    found->first[i] = cpvsub(found->first[i], cpvmult(way, time));
    found->gaps[i] += closed;
  }
  return true;
}
