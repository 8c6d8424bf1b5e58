// An imaginary player, for the test kit. Keys, the mouse and fingers go through SDL's event queue, and gamepads are its
// virtual joysticks, so they take the same path as real ones. Positions are in game pixels.
#pragma once

#include "brasa/input.h"

/// Presses, repeats or releases a key.
BRASA_API brasa_status brasa_simulate_key(int32_t code, bool down, bool repeated BRASA_DEFAULT(false));

/// Moves the mouse (`finger` 0) or a finger, or presses or releases its button `code`.
BRASA_API brasa_status brasa_simulate_pointer(brasa_happening happening, int32_t code, int32_t finger, double x,
                                              double y);

/// Turns the wheel by notches to the right and down.
BRASA_API brasa_status brasa_simulate_wheel(double x, double y);

/// Types up to 31 bytes, or shows them as an input method's unfinished text.
BRASA_API brasa_status brasa_simulate_text(const char *text, bool finished);

/// Takes the keyboard's focus from the window.
BRASA_API brasa_status brasa_simulate_blur(void);

/// Plugs in a gamepad and gives its number.
BRASA_API brasa_status brasa_simulate_plug(int32_t *pad);

/// Unplugs a gamepad that brasa_simulate_plug made.
BRASA_API brasa_status brasa_simulate_unplug(int32_t pad);

/// Moves a control of such a gamepad to a value from 0 to 1.
BRASA_API brasa_status brasa_simulate_pad(int32_t pad, int32_t code, double value);

/// The strengths at which such a gamepad's motors run.
BRASA_API brasa_status brasa_simulate_motors(int32_t pad, double *heavy, double *light);
