// Where two outlines touch, or are about to. The library's own search is not used, because it reports shapes that touch
// exactly as deep in each other now and then, and prints warnings about ordinary ones.
#pragma once

#include "rigid/outline.h"

typedef struct {
  int32_t count;
  cpVect normal;              // from the first outline to the second
  cpVect first[2], second[2]; // the nearest points of each
  double gaps[2], gap;        // below 0 in an overlap; `gap` is the least
} meeting;

// Gives whether the two are within `margin` of each other.
bool outlines_meet(const outline *first, const outline *second, double margin, meeting *found);

// The same for a polygon and what lies across from it of one side of another.
bool outline_meets_side(const outline *first, const outline *second, int32_t side, double margin, meeting *found);

// Gives whether the first comes within `margin` of the second as it moves by `way`. The gaps are those before it moves.
bool outlines_approach(const outline *first, const outline *second, cpVect way, double margin, meeting *found);
