#include <math.h>

#include "brasa/simulate.h"
#include "core/error.h"
#include "core/lifetime.h"
#include "core/numbers.h"
#include "platform/input.h"
#include "platform/window.h"

typedef struct {
  double heavy, light;
} motors;

static motors pad_motors[BRASA_PAD_LIMIT + 1];
static Uint16 modifiers;

static void end_game(void) { modifiers = 0; }

static brasa_status push(SDL_Event event) {
  if (!window_open()) return 0;
  lifetime_on_end_game(end_game);
  return SDL_PushEvent(&event) >= 0 || fail("cannot queue an event: %s", SDL_GetError());
}

brasa_status brasa_simulate_key(int32_t code, bool down, bool repeated) {
  static const Uint16 MODIFIERS[] = {KMOD_LCTRL, KMOD_LSHIFT, KMOD_LALT, KMOD_LGUI,
                                     KMOD_RCTRL, KMOD_RSHIFT, KMOD_RALT, KMOD_RGUI};
  if (code < 0 || code >= SDL_NUM_SCANCODES) return fail("%d is not a key", code);
  if (!window_open()) return 0;
  Uint16 modifier = code >= SDL_SCANCODE_LCTRL && code <= SDL_SCANCODE_RGUI ? MODIFIERS[code - SDL_SCANCODE_LCTRL] : 0;
  modifiers = down ? modifiers | modifier : modifiers & ~modifier;
  SDL_Keysym key = {.scancode = (SDL_Scancode)code, .sym = SDL_GetKeyFromScancode(code), .mod = modifiers};
  return push((SDL_Event){.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP, .repeat = repeated, .keysym = key}});
}

brasa_status brasa_simulate_pointer(brasa_happening happening, int32_t code, int32_t finger, double x, double y) {
  if (!window_open()) return 0;
  bool moves = happening == BRASA_HAPPENING_POINTER_MOVE, down = happening == BRASA_HAPPENING_POINTER_DOWN;
  int width, height;
  window_point_size(&width, &height);
  window_from_game(&x, &y);
  x = clamp(x, -1e6, 1e6);
  y = clamp(y, -1e6, 1e6);
  if (finger) {
    Uint32 type = down ? SDL_FINGERDOWN : SDL_FINGERUP;
    return push((SDL_Event){.tfinger = {.type = moves ? SDL_FINGERMOTION : type,
                                        .touchId = 1,
                                        .fingerId = finger,
                                        .x = (float)(x / width),
                                        .y = (float)(y / height)}});
  }
  Sint32 column = (Sint32)round(x), row = (Sint32)round(y);
  if (moves) return push((SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = column, .y = row}});
  return push((SDL_Event){.button = {.type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                                     .button = (Uint8)((uint32_t)code - BRASA_CONTROL_MOUSE + SDL_BUTTON_LEFT),
                                     .x = column,
                                     .y = row}});
}

brasa_status brasa_simulate_wheel(double x, double y) {
  return push((SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL,
                                    .preciseX = (float)clamp(x, -1e6, 1e6),
                                    .preciseY = (float)clamp(-y, -1e6, 1e6)}});
}

brasa_status brasa_simulate_text(const char *text, bool finished) {
  SDL_Event event = {.type = finished ? SDL_TEXTINPUT : SDL_TEXTEDITING};
  SDL_utf8strlcpy(finished ? event.text.text : event.edit.text, text, SDL_TEXTINPUTEVENT_TEXT_SIZE);
  return push(event);
}

brasa_status brasa_simulate_blur(void) {
  modifiers = 0;
  return push((SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
}

static int rumble(void *state, Uint16 heavy, Uint16 light) {
  *(motors *)state = (motors){(double)heavy / UINT16_MAX, (double)light / UINT16_MAX};
  return 0;
}

brasa_status brasa_simulate_plug(int32_t *pad) {
  if (!brasa_input_start_pads()) return 0;
  // Every imaginary pad is of one model, so each takes the lowest free number.
  *pad = 1;
  while (input_pad(*pad)) ++*pad;
  if (*pad > BRASA_PAD_LIMIT) return fail("at most %d gamepads can be plugged in", BRASA_PAD_LIMIT);
  pad_motors[*pad] = (motors){0};
  int index = SDL_JoystickAttachVirtualEx(&(SDL_VirtualJoystickDesc){.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                                                     .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                                                     .naxes = SDL_CONTROLLER_AXIS_MAX,
                                                                     .nbuttons = SDL_CONTROLLER_BUTTON_MAX,
                                                                     .name = "Imaginary gamepad",
                                                                     .userdata = &pad_motors[*pad],
                                                                     .Rumble = rumble});
  if (index < 0 || !input_open_pad(index)) return fail("cannot plug in a gamepad: %s", SDL_GetError());
  SDL_JoystickUpdate(); // SDL takes an axis's first reading as its rest
  return BRASA_OK;
}

static brasa_status check_pad(int32_t pad) { return input_pad(pad) || fail("gamepad %d is not plugged in", pad); }

brasa_status brasa_simulate_unplug(int32_t pad) {
  if (!check_pad(pad)) return 0;
  SDL_JoystickID instance = SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(input_pad(pad)));
  for (int index = SDL_NumJoysticks() - 1; index >= 0; index--)
    if (SDL_JoystickGetDeviceInstanceID(index) == instance) SDL_JoystickDetachVirtual(index);
  return BRASA_OK;
}

brasa_status brasa_simulate_pad(int32_t pad, int32_t code, double value) {
  if (!check_pad(pad)) return 0;
  if (code < BRASA_CONTROL_PAD_BUTTON || code >= BRASA_CONTROL_COUNT)
    return fail("%d is not a gamepad's control", code);
  SDL_Joystick *joystick = SDL_GameControllerGetJoystick(input_pad(pad));
  int half = code - BRASA_CONTROL_PAD_AXIS;
  value = clamp(value, 0, 1);
  if (half < 0) {
    SDL_JoystickSetVirtualButton(joystick, code - BRASA_CONTROL_PAD_BUTTON, value > 0);
  } else {
    double signed_value = half % 2 ? value : -value;
    // A trigger travels the joystick's whole range.
    double position = half / 2 >= SDL_CONTROLLER_AXIS_TRIGGERLEFT ? value * 65535 - 32768 : signed_value * 32767;
    SDL_JoystickSetVirtualAxis(joystick, half / 2, (Sint16)round(position));
  }
  SDL_JoystickUpdate();
  return BRASA_OK;
}

brasa_status brasa_simulate_motors(int32_t pad, double *heavy, double *light) {
  if (!check_pad(pad)) return 0;
  *heavy = pad_motors[pad].heavy;
  *light = pad_motors[pad].light;
  return BRASA_OK;
}
