#include "platform/clock.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

#include "core/error.h"
#include "core/lifetime.h"
#include "core/numbers.h"

// Time owed is counted in nanoseconds times the tick rate, so one tick is exactly TICK at any rate.
static const int64_t TICK = 1000000000;
static const int64_t JITTER_NANOSECONDS = 1000000;
static const double LONGEST_FRAME = 0.25, HIGHEST_SCALE = 100;

static int64_t rate = 60, owed;

double brasa_clock_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void reset(void) {
  rate = 60;
  owed = 0;
}

brasa_status brasa_clock_set_rate(int32_t new_rate) {
  if (new_rate < 1 || new_rate > 1000) return fail("the tick rate must be from 1 to 1000, not %d", new_rate);
  lifetime_on_end_game(reset);
  rate = new_rate;
  return BRASA_OK;
}

int32_t brasa_clock_advance(double elapsed, double scale) {
  int64_t frame = llround(clamp(elapsed, 0, LONGEST_FRAME) * clamp(scale, 0, HIGHEST_SCALE) * 1e9) * rate;
  owed += frame;
  lifetime_on_end_game(reset);

  // A frame that lasted about a whole number of ticks gets that number, even if jitter puts it just across a tick's
  // boundary. The difference stays owed, so only real drift, once it passes the jitter, adds or drops a tick.
  int64_t jitter = JITTER_NANOSECONDS * rate < TICK / 4 ? JITTER_NANOSECONDS * rate : TICK / 4;
  int64_t ticks = (frame + TICK / 2) / TICK, left = owed - ticks * TICK;
  bool steady = ticks > 0 && llabs(frame - ticks * TICK) <= jitter && left >= -jitter && left < TICK + jitter;
  if (!steady) ticks = owed > 0 ? owed / TICK : 0;
  owed -= ticks * TICK;
  return (int32_t)ticks;
}

double brasa_clock_alpha(void) { return clamp((double)owed / (double)TICK, 0, 1); }

void clock_pace(double period) {
  static double frame_start;
  double now = brasa_clock_now(), wait = frame_start + period - now;
  // When vsync works a frame already lasts about a period, and sleeping off the rest would make it miss the next.
  if (wait < period / 10) {
    frame_start = now;
    return;
  }
  frame_start += period;
  nanosleep(&(struct timespec){.tv_nsec = (long)(clamp(wait, 0, 0.5) * 1e9)}, NULL);
}
