// One step of a simulation: forces, touches, sleep, the solver and movement.
#pragma once

#include "rigid/simulation.h"

void simulation_step(space *in);
