// Polygons and joined lines, cut into triangles.
#include <math.h>

#include "core/error.h"
#include "gfx/pen.h"

// A joint sharper than this, in half line widths from the point to the mitre's tip, is bevelled.
static const double MITRE_LIMIT = 4;

typedef struct {
  const double *points[BRASA_POLYGON_LIMIT]; // each an x and a y; no point repeats the one before it
  int count;
} outline;

static inline brasa_status append_triangle(const double *a, const double *b, const double *c) {
  record *shape = layer_append(pen.layer, pen.key, pen.needs, 1);
  if (!shape) return 0;
  *shape = (record){(float)a[0], (float)a[1],      {(float)b[0], (float)b[1], (float)c[0], (float)c[1]},
                    {0},         pen.record_color, FORM_SOLID | FORM_TRIANGLE};
  if (!pen.transformed) return BRASA_OK;
  pen_transform_point(&pen, &shape->x, &shape->y);
  pen_transform_point(&pen, &shape->axes[0], &shape->axes[1]);
  pen_transform_point(&pen, &shape->axes[2], &shape->axes[3]);
  return BRASA_OK;
}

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

// A corner that is not convex. Only those can lie inside an ear.
typedef struct {
  double x, y;
  int corner;
} dent;

typedef struct {
  outline shape;
  int before[BRASA_POLYGON_LIMIT], after[BRASA_POLYGON_LIMIT];
  dent dents[BRASA_POLYGON_LIMIT]; // from left to right; some have become convex or been cut off since
  int dent_count;
  double winding;
} ring;

static double convexity(const ring *left, int corner) {
  const double *const *points = left->shape.points;
  return left->winding * turn(points[left->before[corner]], points[corner], points[left->after[corner]]);
}

static int first_dent_from(const ring *left, double x) {
  int low = 0, high = left->dent_count;
  while (low < high) {
    int middle = (low + high) / 2;
    if (left->dents[middle].x < x)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static bool is_ear(const ring *left, int corner) {
  double bend = convexity(left, corner);
  if (bend <= 0) return bend == 0;
  const double *const *points = left->shape.points;
  const double *a = points[left->before[corner]], *b = points[corner], *c = points[left->after[corner]];
  double right = fmax(a[0], fmax(b[0], c[0])), top = fmin(a[1], fmin(b[1], c[1])),
         bottom = fmax(a[1], fmax(b[1], c[1]));
  for (int i = first_dent_from(left, fmin(a[0], fmin(b[0], c[0]))); i < left->dent_count && left->dents[i].x <= right;
       i++) {
    int dented = left->dents[i].corner;
    if ((left->dents[i].y < top) | (left->dents[i].y > bottom) || left->after[dented] < 0) continue;
    const double *point = points[dented];
    if (left->winding * turn(a, b, point) >= 0 && left->winding * turn(b, c, point) >= 0 &&
        left->winding * turn(c, a, point) >= 0 && !same(point, a) && !same(point, b) && !same(point, c) &&
        convexity(left, dented) <= 0)
      return false;
  }
  return true;
}

static int compare_dents(const void *first, const void *second) {
  double a = ((const dent *)first)->x, b = ((const dent *)second)->x;
  return (a > b) - (a < b);
}

static void link_ring(ring *left) {
  int count = left->shape.count;
  double area = 0;
  for (int i = 0; i < count; i++) {
    left->before[i] = (i > 0 ? i : count) - 1;
    left->after[i] = i + 1 < count ? i + 1 : 0;
    area += turn(left->shape.points[0], left->shape.points[i], left->shape.points[left->after[i]]);
  }
  left->winding = area < 0 ? -1 : 1;
  left->dent_count = 0;
  for (int i = 0; i < count; i++)
    if (convexity(left, i) <= 0)
      left->dents[left->dent_count++] = (dent){left->shape.points[i][0], left->shape.points[i][1], i};
  qsort(left->dents, (size_t)left->dent_count, sizeof *left->dents, compare_dents);
}

brasa_status brasa_gfx_polygon(const double *points, int32_t points_count) {
  static ring left;
  if (!gather(&left.shape, points, points_count, true)) return 0;
  link_ring(&left);
  // If edges cross, a whole round may find no ear. What is left then has no clear inside, and is not drawn.
  for (int corner = 0, remaining = left.shape.count, misses = 0; remaining > 2 && misses < remaining;) {
    int before = left.before[corner], after = left.after[corner];
    if (left.dent_count > 0 && !is_ear(&left, corner)) {
      corner = after;
      misses++;
      continue;
    }
    if (!append_triangle(left.shape.points[before], left.shape.points[corner], left.shape.points[after])) return 0;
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
  double across = to[0] - from[0], down = to[1] - from[1], shrink = 1 / sqrt(across * across + down * down);
  normal[0] = -down * shrink;
  normal[1] = across * shrink;
}

static void join(const outline *shape, int index, bool closed, joint *made) {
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

  made->bevelled_side = turn(before, point, after) > 0;
  double alignment = 1 + in[0] * out[0] + in[1] * out[1]; // the mitre's length is sqrt(2 / alignment)
  if (alignment * MITRE_LIMIT * MITRE_LIMIT >= 2) {
    made->bevelled_side = -1;
    for (int axis = 0; axis < 2; axis++) in[axis] = out[axis] = (in[axis] + out[axis]) / alignment;
  }
  for (int side = 0; side < 2; side++) {
    double reach = (side == 0 ? 0.5 : -0.5) * pen.line_width;
    for (int axis = 0; axis < 2; axis++) {
      made->arriving[side][axis] = point[axis] + in[axis] * reach;
      made->leaving[side][axis] = point[axis] + out[axis] * reach;
    }
  }
}

static brasa_status stroke(const double *numbers, int32_t count, bool closed) {
  static outline shape;
  if (!gather(&shape, numbers, count, closed)) return 0;
  if (shape.count < 2) return BRASA_OK;
  joint joints[2];
  join(&shape, 0, closed, joints);
  for (int i = 1; i < shape.count + closed; i++) {
    joint *from = &joints[~i & 1], *to = &joints[i & 1];
    int index = i < shape.count ? i : 0;
    join(&shape, index, closed, to);
    int side = to->bevelled_side;
    if (!append_triangle(from->leaving[0], from->leaving[1], to->arriving[0]) ||
        !append_triangle(from->leaving[1], to->arriving[0], to->arriving[1]) ||
        (side >= 0 && !append_triangle(shape.points[index], to->arriving[side], to->leaving[side])))
      return 0;
  }
  return BRASA_OK;
}

brasa_status brasa_gfx_polygon_outline(const double *points, int32_t points_count) {
  return stroke(points, points_count, true);
}

brasa_status brasa_gfx_polyline(const double *points, int32_t points_count) {
  return stroke(points, points_count, false);
}
