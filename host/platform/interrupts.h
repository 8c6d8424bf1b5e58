// Ctrl+C and the system's request to end. A game that is running gets to quit in good order; one that is stuck is
// ended.
#pragma once

#include <stdbool.h>

void interrupts_catch(void);

// Whether one has arrived. If this is not called within a second of it, as the watchdog counts them,
// the process ends.
bool interrupts_take(void);
