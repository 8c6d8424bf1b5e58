// Polygons and joined lines, cut into triangles.
#include <math.h>

#include "core/error.h"
#include "gfx/shapes.h"

// A joint sharper than this, in half line widths from the point to the mitre's tip, is bevelled.
static const double MITRE_LIMIT = 4;

typedef struct {
  const double *points[BRASA_POLYGON_LIMIT]; // each an x and a y; no point repeats the one before it
  int count;
} outline;

static bool same(const double *a, const double *b) { return a[0] == b[0] && a[1] == b[1]; }

static brasa_status gather(outline *shape, const double *numbers, int32_t count, bool closed) {
  int fewest = closed ? 3 : 2;
  if (count % 2 != 0 || count < 2 * fewest || count > 2 * BRASA_POLYGON_LIMIT)
    return fail("expected an x and a y for each of %d to %d points, got %d numbers", fewest, BRASA_POLYGON_LIMIT,
                count);
  shape->points[0] = numbers;
  shape->count = 1;
  for (int i = 2; i < count; i += 2)
    if (!same(numbers + i, shape->points[shape->count - 1])) shape->points[shape->count++] = numbers + i;
  if (closed && shape->count > 1 && same(numbers, shape->points[shape->count - 1])) shape->count--;
  return BRASA_OK;
}

// Twice the signed area of a triangle.
static double turn(const double *a, const double *b, const double *c) {
  return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

typedef struct {
  outline shape;
  int before[BRASA_POLYGON_LIMIT], after[BRASA_POLYGON_LIMIT];
  int dents[BRASA_POLYGON_LIMIT], dent_count; // the corners that are not convex: only they can lie inside an ear
  double winding;
} ring;

static double convexity(const ring *left, int corner) {
  const double *const *points = left->shape.points;
  return left->winding * turn(points[left->before[corner]], points[corner], points[left->after[corner]]);
}

static bool is_ear(ring *left, int corner) {
  double bend = convexity(left, corner);
  if (bend <= 0) return bend == 0;
  const double *const *points = left->shape.points;
  const double *a = points[left->before[corner]], *b = points[corner], *c = points[left->after[corner]];
  for (int i = 0; i < left->dent_count; i++) {
    int dent = left->dents[i];
    if (left->after[dent] < 0 || convexity(left, dent) > 0) {
      left->dents[i--] = left->dents[--left->dent_count];
      continue;
    }
    const double *point = points[dent];
    if (left->winding * turn(a, b, point) >= 0 && left->winding * turn(b, c, point) >= 0 &&
        left->winding * turn(c, a, point) >= 0 && !same(point, a) && !same(point, b) && !same(point, c))
      return false;
  }
  return true;
}

static void link_ring(ring *left) {
  int count = left->shape.count;
  double area = 0;
  for (int i = 0; i < count; i++) {
    left->before[i] = (i + count - 1) % count;
    left->after[i] = (i + 1) % count;
    area += turn(left->shape.points[0], left->shape.points[i], left->shape.points[left->after[i]]);
  }
  left->winding = area < 0 ? -1 : 1;
  left->dent_count = 0;
  for (int i = 0; i < count; i++)
    if (convexity(left, i) <= 0) left->dents[left->dent_count++] = i;
}

brasa_status brasa_gfx_polygon(const double *points, int32_t points_count) {
  static ring left;
  if (!gather(&left.shape, points, points_count, true)) return 0;
  link_ring(&left);
  // If edges cross, a whole round may find no ear. What is left then has no clear inside, and is not drawn.
  for (int corner = 0, remaining = left.shape.count, misses = 0; remaining > 2 && misses < remaining;) {
    int before = left.before[corner], after = left.after[corner];
    if (!is_ear(&left, corner)) {
      corner = after;
      misses++;
      continue;
    }
    if (!shapes_triangle(left.shape.points[before], left.shape.points[corner], left.shape.points[after])) return 0;
    left.after[before] = after;
    left.before[after] = before;
    left.after[corner] = -1;
    corner = left.after[after];
    remaining--;
    misses = 0;
  }
  return BRASA_OK;
}

// The two sides of a thick line where one edge arrives at a point and where the next leaves it.
typedef struct {
  double arriving[2][2], leaving[2][2];
  int bevelled_side; // -1 for a mitre
} joint;

static void unit_normal(const double *from, const double *to, double *normal) {
  double length = hypot(to[0] - from[0], to[1] - from[1]);
  normal[0] = (from[1] - to[1]) / length;
  normal[1] = (to[0] - from[0]) / length;
}

static joint join(const outline *shape, int index, bool closed) {
  int last = shape->count - 1;
  const double *point = shape->points[index], *before = shape->points[index > 0 ? index - 1 : last];
  const double *after = shape->points[index < last ? index + 1 : 0];
  double in[2], out[2];
  if (closed || index > 0)
    unit_normal(before, point, in);
  else
    unit_normal(point, after, in);
  if (closed || index < last)
    unit_normal(point, after, out);
  else
    unit_normal(before, point, out);

  joint made = {.bevelled_side = turn(before, point, after) > 0};
  double alignment = 1 + in[0] * out[0] + in[1] * out[1]; // the mitre's length is sqrt(2 / alignment)
  if (alignment * MITRE_LIMIT * MITRE_LIMIT >= 2) {
    made.bevelled_side = -1;
    for (int axis = 0; axis < 2; axis++) in[axis] = out[axis] = (in[axis] + out[axis]) / alignment;
  }
  for (int side = 0; side < 2; side++) {
    double reach = (side == 0 ? 0.5 : -0.5) * pen.line_width;
    for (int axis = 0; axis < 2; axis++) {
      made.arriving[side][axis] = point[axis] + in[axis] * reach;
      made.leaving[side][axis] = point[axis] + out[axis] * reach;
    }
  }
  return made;
}

static brasa_status stroke(const double *numbers, int32_t count, bool closed) {
  static outline shape;
  if (!gather(&shape, numbers, count, closed)) return 0;
  if (shape.count < 2) return BRASA_OK;
  joint from = join(&shape, 0, closed);
  for (int i = 1; i < shape.count + closed; i++) {
    joint to = join(&shape, i % shape.count, closed);
    int side = to.bevelled_side;
    if (!shapes_triangle(from.leaving[0], from.leaving[1], to.arriving[0]) ||
        !shapes_triangle(from.leaving[1], to.arriving[0], to.arriving[1]) ||
        (side >= 0 && !shapes_triangle(shape.points[i % shape.count], to.arriving[side], to.leaving[side])))
      return 0;
    from = to;
  }
  return BRASA_OK;
}

brasa_status brasa_gfx_polygon_outline(const double *points, int32_t points_count) {
  return stroke(points, points_count, true);
}

brasa_status brasa_gfx_polyline(const double *points, int32_t points_count) {
  return stroke(points, points_count, false);
}
