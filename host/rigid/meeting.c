#include "rigid/meeting.h"

enum { APPROACH_LIMIT = 12 };

// The second outline's side is taken unless the first's is better by this much, so a choice lasts from step to step.
static const double PREFERENCE = 1e-3;

typedef struct {
  int32_t index;
  double gap;
} parting;

// The side of a polygon that some points lie farthest outside.
static parting widest_parting(const outline *shape, const struct cpSplittingPlane *points, int32_t count) {
  parting best = {0, -INFINITY};
  for (int32_t i = 0; i < shape->count; i++) {
    double gap = INFINITY;
    for (int32_t point = 0; point < count; point++)
      gap = lesser(gap, cpvdot(cpvsub(points[point].v0, shape->sides[i].v0), shape->sides[i].n));
    if (gap > best.gap) best = (parting){i, gap};
  }
  return best;
}

static void add_point(meeting *found, cpVect first, cpVect second, double margin) {
  double gap = cpvdot(cpvsub(second, first), found->normal);
  if (gap > margin) return;
  found->first[found->count] = first;
  found->second[found->count] = second;
  found->gaps[found->count++] = gap;
  found->gap = lesser(found->gap, gap);
}

// The normal is turned to join the two points, unless they are too near to tell.
static void aim(meeting *found, cpVect from, cpVect to) {
  if (!cpvnear(from, to, PREFERENCE)) found->normal = cpvnormalize(cpvsub(to, from));
}

static void meet_circle(const outline *shape, const outline *circle, double margin, meeting *found) {
  cpVect nearest;
  if (shape->radius > 0) {
    found->normal = cpv(0.6, -0.8);
    aim(found, shape->centre, circle->centre);
    nearest = cpvadd(shape->centre, cpvmult(found->normal, shape->radius));
  } else {
    parting side = widest_parting(shape, &(struct cpSplittingPlane){.v0 = circle->centre}, 1);
    cpVect from = outline_side_start(shape, side.index), to = shape->sides[side.index].v0;
    found->normal = shape->sides[side.index].n;
    nearest = cpClosetPointOnSegment(circle->centre, from, to);
    if (side.gap > 0 &&
        cpvdot(cpvsub(circle->centre, from), cpvsub(to, from)) * cpvdot(cpvsub(circle->centre, to), cpvsub(to, from)) >
            0)
      aim(found, nearest, circle->centre);
  }
  add_point(found, nearest, cpvsub(circle->centre, cpvmult(found->normal, circle->radius)), margin);
}

// Meets a side of `shape` with the side of `other` that faces it, where the two lie across from each other.
// Gives that side's ends.
static void clip_side(const outline *shape, int32_t index, const outline *other, double margin, meeting *found,
                      cpVect ends[2]) {
  cpVect normal = found->normal = shape->sides[index].n, along = cpvperp(normal);
  int32_t facing = 0;
  for (int32_t i = 1; i < other->count; i++)
    if (cpvdot(other->sides[i].n, normal) < cpvdot(other->sides[facing].n, normal)) facing = i;
  cpVect from = outline_side_start(shape, index), to = shape->sides[index].v0;
  ends[0] = other->sides[facing].v0;
  ends[1] = outline_side_start(other, facing);
  double length = cpvdot(cpvsub(to, from), along);
  double at[] = {cpvdot(cpvsub(ends[0], from), along), cpvdot(cpvsub(ends[1], from), along)};
  for (int32_t i = 0; i < 2 && at[0] <= length && at[1] >= 0 && at[0] < at[1]; i++) {
    double clipped = cpfclamp(at[i], 0, length);
    cpVect point = cpvlerp(ends[0], ends[1], (clipped - at[0]) / (at[1] - at[0]));
    add_point(found, cpvadd(from, cpvmult(along, clipped)), point, margin);
  }
}

static void meet_side(const outline *shape, parting side, const outline *other, double margin, meeting *found) {
  cpVect from = outline_side_start(shape, side.index), to = shape->sides[side.index].v0, ends[2];
  clip_side(shape, side.index, other, margin, found, ends);
  if (found->count > 0) return;
  // Corner faces corner.
  bool past = cpvdistsq(to, ends[0]) < cpvdistsq(from, ends[1]);
  if (side.gap > 0) aim(found, past ? to : from, ends[!past]);
  add_point(found, past ? to : from, ends[!past], margin);
}

static void reverse(meeting *found) {
  found->normal = cpvneg(found->normal);
  for (int32_t i = 0; i < found->count; i++) {
    cpVect first = found->second[i];
    found->second[i] = found->first[i];
    found->first[i] = first;
  }
}

bool outlines_meet(const outline *first, const outline *second, double margin, meeting *found) {
  if ((first->radius == 0 && first->count < 3) || (second->radius == 0 && second->count < 3)) return false;
  found->count = 0;
  found->gap = margin;
  if (second->radius > 0) {
    meet_circle(first, second, margin, found);
    return found->count > 0;
  }
  if (first->radius > 0) {
    meet_circle(second, first, margin, found);
  } else {
    parting mine = widest_parting(first, second->sides, second->count);
    if (mine.gap > margin) return false;
    parting theirs = widest_parting(second, first->sides, first->count);
    if (theirs.gap > margin) return false;
    if (mine.gap > theirs.gap + (mine.gap < 0 || theirs.gap > 0 ? PREFERENCE : 0)) {
      meet_side(first, mine, second, margin, found);
      return found->count > 0;
    }
    meet_side(second, theirs, first, margin, found);
  }
  reverse(found);
  return found->count > 0;
}

bool outline_meets_side(const outline *first, const outline *second, int32_t side, double margin, meeting *found) {
  if (first->count < 3) return false;
  cpVect ends[2];
  found->count = 0;
  found->gap = margin;
  clip_side(second, side, first, margin, found, ends);
  reverse(found);
  return found->count > 0;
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
