// Telling a player that the game has crashed.
#pragma once

#include "brasa/core.h"

/// From now on, if the process itself crashes, it writes `heading` and the signal's name to the file at a real path,
/// and `message` to standard error.
BRASA_API void brasa_crash_watch(const char *log_path, const char *heading, const char *message);

/// Shows a message in a box, if there is a window, and waits until it is closed.
BRASA_API void brasa_crash_show(const char *title, const char *message);

/// A number that no other running process has.
BRASA_API int32_t brasa_crash_process(void);
