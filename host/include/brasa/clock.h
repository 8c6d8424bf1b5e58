// The clock turns real time into whole ticks. It counts in integers, so it never drifts.
#pragma once

#include "brasa/core.h"

/// Seconds on a monotonic wall clock. For tools and measurements: a game's logic counts ticks.
BRASA_API double brasa_clock_now(void);

/// Sets the ticks in a second, from 1 to 1000.
BRASA_API brasa_status brasa_clock_set_rate(int32_t rate);

/// Counts a frame of `elapsed` real seconds at `scale` times normal speed, and returns the ticks now due. Time past a
/// quarter of a second in one frame is dropped, so a stall is not caught up.
BRASA_API int32_t brasa_clock_advance(double elapsed, double scale);

/// How far the clock stands between the last tick and the next, from 0 to 1.
BRASA_API double brasa_clock_alpha(void);
