// Finding what touches what. A touch is found before it happens, with the gap that is left, so that the solver stops a
// body at a surface however fast it comes.
#pragma once

#include "rigid/simulation.h"

// Things that are this near are kept as a touch.
static const double TOUCH_MARGIN = 0.5;

// Overlaps of up to this are left alone, which keeps a stack still.
static const double TOUCH_SLOP = 0.05;

// Replaces the touches with this step's, which start from the impulses of the last. It wakes those whose touches
// change.
void touches_find(simulation *all);

// Reports those that have begun to press.
void touches_report(simulation *all);
