// Pacing frames, since drivers report vsync that they do not keep.
#pragma once

#include "brasa/clock.h"

// Sleeps until `period` seconds after the last call returned.
void clock_pace(double period);
