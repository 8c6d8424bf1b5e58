// Whether the game is out of the player's sight: its window is minimised, or the system has put it in the background.
#pragma once

#include "brasa/core.h"

/// Starts following the system's events for this game. Until then the game counts as in sight.
BRASA_API void brasa_background_watch(void);

/// Whether the game is out of sight. Any thread may ask.
BRASA_API bool brasa_background_is_hidden(void);

/// Posts the event that the system sends when the window is minimised or restored.
BRASA_API brasa_status brasa_background_simulate(bool hidden);
