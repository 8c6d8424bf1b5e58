// The window, as other subsystems see it.
#pragma once

#include <SDL.h>

#include "brasa/window.h"

// Where the game's picture lies on a surface. Device pixels count from the surface's top left.
typedef struct {
  int surface_width, surface_height; // device pixels
  int x, y, width, height;           // the picture, in device pixels
  double scale;                      // device pixels for each game pixel
} window_layout;

// Opens the window and its OpenGL context, unless they are open.
brasa_status window_open(void);

// The open window, or NULL.
SDL_Window *window_handle(void);

window_layout window_current_layout(void);

// Converts between the coordinates of SDL's mouse events and the game's.
void window_to_game(double *x, double *y);
void window_from_game(double *x, double *y);

// The size of the window in the coordinates of SDL's mouse events.
void window_point_size(int *width, int *height);

// Passes each event that brasa_window_poll takes to `listener`, from now on. A listener is added only once.
void window_listen(void (*listener)(const SDL_Event *event));
