// Joints, each as up to three of the library's constraints.
#pragma once

#include "rigid/simulation.h"

// Finds each joint's bodies for this step, and wakes those whose joints have changed.
void joints_link(simulation *all);

// Whether a joint keeps two bodies from colliding.
bool joints_keep_apart(const simulation *all, int32_t one, int32_t two);

// Fills `constraints` for the joints that are awake.
void joints_prepare(simulation *all);

// Notes the force with which each has held.
void joints_conclude(simulation *all);
