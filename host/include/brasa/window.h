// The window, and how the game's own resolution is fitted into it. It opens, hidden, when something first needs it.
#pragma once

#include "brasa/core.h"

enum { BRASA_WINDOW_SIZE_LIMIT = 16384 };

typedef enum { BRASA_SCALING_LETTERBOX, BRASA_SCALING_WHOLE, BRASA_SCALING_EXPAND } brasa_scaling;

/// Makes the window an imaginary one that needs no display. Call it before anything opens the window.
BRASA_API void brasa_window_set_headless(void);

/// Whether the window is imaginary.
BRASA_API bool brasa_window_is_headless(void);

/// Sets the game's own resolution and how it is scaled.
BRASA_API brasa_status brasa_window_configure(int32_t width, int32_t height, brasa_scaling scaling);

/// Sets the title.
BRASA_API brasa_status brasa_window_set_title(const char *title);

/// Fills the screen, or goes back to a window.
BRASA_API brasa_status brasa_window_set_fullscreen(bool fullscreen);

/// Whether the game fills the screen.
BRASA_API bool brasa_window_is_fullscreen(void);

/// Resizes the window, as a player would by dragging its corner.
BRASA_API brasa_status brasa_window_resize(int32_t width, int32_t height);

/// The size of the visible part of the game, in game pixels. Only "expand" scaling changes it.
BRASA_API void brasa_window_size(double *width, double *height);

/// Hands the system's waiting events to the subsystems, and returns whether the player asked to quit.
BRASA_API bool brasa_window_poll(void);

/// Seconds between the display's frames.
BRASA_API double brasa_window_frame_period(void);

/// Shows the frame that was drawn. Headless, it waits until the picture is finished.
BRASA_API void brasa_window_present(void);
