// The sound device, which pulls samples from the mixer. Without one the game runs on silently.
#pragma once

#include <stdbool.h>

// Opens the device if that has not been tried since one was lost or plugged in. Returns whether it did so now.
bool device_connect(void);
