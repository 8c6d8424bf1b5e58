// A thread that notices when the main thread has not fed it for too long.
#pragma once

#include <stdbool.h>

// From `seconds` after the last feeding, interrupts the calling thread ten times a second with a call of `bite`, which
// runs as a signal handler and gets the seconds since that limit. After each it raises the signal of LuaJIT's profiler,
// which must be running. Time for which the process is stopped does not count.
bool watchdog_start(double seconds, void (*bite)(double overdue));

// How many seconds a round of waiting counts for: the processor's time since `*processor_seconds`, which it updates,
// but at least a quarter of the round's length. So a game that is short of the processor is not taken for one that is
// stuck.
double watchdog_count_round(double *processor_seconds, double length);

void watchdog_feed(void);

void watchdog_stop(void);
