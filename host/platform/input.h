// What the files that handle input devices share.
#pragma once

#include <SDL.h>

#include "brasa/input.h"

// Appends to the list that brasa_input_take returns.
void input_add(brasa_happening happening, int32_t code, int32_t device, double x, double y);

// Opens the joystick at SDL's `index` as a gamepad, unless it is open. Gives its number, or 0.
int32_t input_open_pad(int index);

// The gamepad with this number, or NULL.
SDL_GameController *input_pad(int32_t pad);
