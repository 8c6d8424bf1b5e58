// Swept bodies among rigid ones. For a step, each that is near gets a stand-in with mass that neither turns nor rubs,
// so that it weighs on what it stands on and pushes what it walks into. Its own sweep then moves it as usual.
#pragma once

#include "rigid/simulation.h"

// Appends a stand-in for each swept body that may come within `reach` of a rigid one.
void walkers_add(simulation *all, double reach);

// outlines_approach, for a stand-in and a rigid body.
bool walker_approach(const simulation *all, const rigid *self, const rigid *other, cpVect way, double margin,
                     meeting *found);

// Whether what lies along `normal` is a floor to it.
bool walker_stands_on(const simulation *all, const rigid *self, cpVect normal);

// Makes a floor push straight up, since a swept body does not slide down one.
void walker_level(const simulation *all, const rigid *self, meeting *found);

// Once the rigid bodies have moved: carries their riders, pushes others out of them, and removes the stand-ins.
void walkers_settle(simulation *all);
