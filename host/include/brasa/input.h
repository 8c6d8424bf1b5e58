// Keys, the mouse, fingers and gamepads as one list of events made of plain numbers. The host keeps no state of what is
// down: Lua derives it from the events, so a list of them is all that a run depends on.
#pragma once

#include "brasa/core.h"

// A control is a key, a button or half of an axis. Keys come first, as SDL's scancodes. The pad's buttons are in the
// order of SDL's, and each of its six axes is two controls: the negative half and then the positive.
enum {
  BRASA_CONTROL_MOUSE = 512,
  BRASA_CONTROL_PAD_BUTTON = 528,
  BRASA_CONTROL_PAD_AXIS = 552,
  BRASA_CONTROL_COUNT = 564,
  BRASA_PAD_LIMIT = 8,
  BRASA_FINGER_LIMIT = 10,
  BRASA_PASTE_LIMIT = 16384
};

typedef enum {
  BRASA_HAPPENING_KEY,          // `code` goes up (x is 0), down (1) or repeats (2); y is its character in the layout
  BRASA_HAPPENING_PAD,          // `code` of the pad `device` takes the value x, from 0 to 1
  BRASA_HAPPENING_POINTER_DOWN, // the button `code` of the mouse (`device` 0) or of a finger, at the game's x, y
  BRASA_HAPPENING_POINTER_MOVE,
  BRASA_HAPPENING_POINTER_UP,
  BRASA_HAPPENING_WHEEL,       // by x notches to the right and y down
  BRASA_HAPPENING_TEXT,        // the character `code` is typed or pasted
  BRASA_HAPPENING_COMPOSITION, // an input method's unfinished text gains the character `code`; 0 empties it
  BRASA_HAPPENING_PAD_ADDED,
  BRASA_HAPPENING_PAD_REMOVED,
  BRASA_HAPPENING_KEYS_LOST,     // every key and every control of a pad is to read as up
  BRASA_HAPPENING_POINTERS_LOST, // the same for the mouse's buttons and the fingers
  BRASA_HAPPENING_LAYOUT_CHANGED // keys may have other labels
} brasa_happening;

typedef struct {
  int32_t happening;
  int32_t code;
  int32_t device;
  double x;
  double y;
} brasa_input_event;

/// Collects events from now until the game ends.
BRASA_API void brasa_input_start(void);

/// Whether any events have been collected. Unlike taking them, asking makes no garbage in Lua.
BRASA_API bool brasa_input_has_events(void);

/// Removes the events that have been collected and returns them. They stay valid until the window is next polled.
BRASA_API brasa_input_event *brasa_input_take(int32_t *count);

/// The English name of the key at a position, or "".
BRASA_API const char *brasa_input_key_name(int32_t code);

/// What the player's layout prints on the key at a position, or "".
BRASA_API const char *brasa_input_key_label(int32_t code);

/// Turns typing on, with an input method's suggestions beside a rectangle of the game's screen. While it is on, the
/// keys for pasting type the clipboard's first BRASA_PASTE_LIMIT characters.
BRASA_API void brasa_input_start_typing(double x, double y, double w, double h);

/// Turns typing off, so that no input method takes the keys.
BRASA_API void brasa_input_stop_typing(void);

/// The text on the clipboard.
BRASA_API const char *brasa_input_clipboard(void);

/// Puts text on the clipboard.
BRASA_API brasa_status brasa_input_set_clipboard(const char *text);

/// Shows or hides the system's cursor.
BRASA_API void brasa_input_show_cursor(bool shown);

/// Looks for gamepads from now until the game ends. Each takes the lowest free number from 1, or the one that it had.
BRASA_API brasa_status brasa_input_start_pads(void);

/// The name of a gamepad that is plugged in.
BRASA_API BRASA_OPTIONAL const char *brasa_input_pad_name(int32_t pad);

/// Runs a gamepad's heavy and light motors at strengths from 0 to 1, if it is there and has them.
BRASA_API void brasa_input_rumble(int32_t pad, double heavy, double light, double seconds);
