// Circles and convex polygons, and where two of them meet.
//
// Chipmunk2D finds contacts and solves them and the joints, but no cpSpace is made. A space prints a banner, cannot be
// copied for rewinding, and would need a second copy of every tile. So its structs lie in the engine's own arrays.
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

typedef struct {
  int32_t count;
  cpVect normal;              // from the first outline to the second
  cpVect first[2], second[2]; // the nearest points of each
  cpHashValue features[2];    // tell a point from one step to the next
  double gaps[2], gap;        // below 0 in an overlap; `gap` is the least
} meeting;

void outline_of_form(outline *made, const form *shape, cpVect place, double angle);

void outline_of_piece(outline *made, const tile_piece *piece);

// Makes a circle the polygon around it, with a level top and upright sides. That is how swept bodies meet it.
void outline_flatten(outline *shape);

void outline_shift(outline *moved, const outline *shape, cpVect by);

// Cuts a polygon into pieces, from left to right, and gives their count.
int32_t outline_cut(const outline *shape, tile_piece pieces[BRASA_RIGID_CORNER_LIMIT]);

// Gives whether the two are within `margin` of each other.
bool outlines_meet(const outline *first, const outline *second, double margin, meeting *found);

// Gives whether the first comes within `margin` of the second as it moves by `way`. The gaps are those before it moves.
bool outlines_approach(const outline *first, const outline *second, cpVect way, double margin, meeting *found);
