// Circles and convex polygons.
#pragma once

#include <chipmunk/chipmunk_private.h>

#include "brasa/rigid.h"
#include "physics/geometry.h"

// A shape in its entity's frame.
typedef struct {
  double radius; // of a circle, or 0
  double extent; // how far it reaches from its centre of mass
  double girth;  // how near its edge comes to that
  double surface;
  int32_t count;
  cpVect corners[BRASA_RIGID_CORNER_LIMIT];
} form;

// A shape in the world.
typedef struct {
  double radius;
  cpVect centre; // of a circle
  area bounds;
  int32_t count;
  struct cpSplittingPlane sides[BRASA_RIGID_CORNER_LIMIT];
} outline;

// Each side holds only its end.
static inline cpVect outline_side_start(const outline *shape, int32_t index) {
  return shape->sides[index > 0 ? index - 1 : shape->count - 1].v0;
}

void outline_of_form(outline *made, const form *shape, cpVect place, double angle);

void outline_of_piece(outline *made, const tile_piece *piece);

// Makes a circle the polygon around it, with a level top and upright sides. That is how swept bodies meet it.
void outline_flatten(outline *shape);

void outline_shift(outline *moved, const outline *shape, cpVect by);

// Cuts a polygon into pieces, from left to right, and gives their count.
int32_t outline_cut(const outline *shape, tile_piece pieces[BRASA_RIGID_CORNER_LIMIT]);
