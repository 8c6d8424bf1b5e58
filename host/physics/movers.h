// A solid body's turn in a step.
#pragma once

#include "physics/space.h"

// Carries a dynamic body with its floor, moves it by its velocity and keeps it on the ground.
void move_dynamic(space *in, int32_t slot);

// Moves a kinematic body, pushing dynamic ones. One that cannot give way is crushed, and holds the pusher back.
void move_kinematic(space *in, int32_t slot);
