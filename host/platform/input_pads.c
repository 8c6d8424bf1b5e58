#include "core/lifetime.h"
#include "core/numbers.h"
#include "platform/input.h"
#include "platform/window.h"

static struct {
  SDL_GameController *controller;
  SDL_JoystickID instance;
  SDL_JoystickGUID model; // stays after it is unplugged, so that it gets its number back
} pads[BRASA_PAD_LIMIT + 1];
static bool started;

SDL_GameController *input_pad(int32_t pad) { return pad >= 1 && pad <= BRASA_PAD_LIMIT ? pads[pad].controller : NULL; }

static int32_t number_of(SDL_JoystickID instance) {
  for (int32_t pad = 1; pad <= BRASA_PAD_LIMIT; pad++)
    if (pads[pad].controller && pads[pad].instance == instance) return pad;
  return 0;
}

static int32_t free_number(SDL_JoystickGUID model) {
  int32_t lowest = 0;
  for (int32_t pad = 1; pad <= BRASA_PAD_LIMIT; pad++) {
    if (pads[pad].controller) continue;
    if (SDL_memcmp(pads[pad].model.data, model.data, sizeof model.data) == 0) return pad;
    if (!lowest) lowest = pad;
  }
  return lowest;
}

int32_t input_open_pad(int index) {
  SDL_JoystickID instance = SDL_JoystickGetDeviceInstanceID(index);
  if (number_of(instance)) return number_of(instance);
  // A pad that lies on the desk must not play in a headless run.
  if (!SDL_IsGameController(index) || (brasa_window_is_headless() && !SDL_JoystickIsVirtual(index))) return 0;
  SDL_JoystickGUID model = SDL_JoystickGetDeviceGUID(index);
  int32_t pad = free_number(model);
  SDL_GameController *controller = pad ? SDL_GameControllerOpen(index) : NULL;
  if (!controller) return 0;
  pads[pad].controller = controller;
  pads[pad].instance = instance;
  pads[pad].model = model;
  SDL_GameControllerSetPlayerIndex(controller, pad - 1);
  input_add(BRASA_HAPPENING_PAD_ADDED, 0, pad, 0, 0);
  return pad;
}

static void open_all(void) {
  for (int index = 0; index < SDL_NumJoysticks(); index++) input_open_pad(index);
}

static void close_pad(int32_t pad) {
  if (!input_pad(pad)) return;
  SDL_GameControllerClose(pads[pad].controller);
  pads[pad].controller = NULL;
  input_add(BRASA_HAPPENING_PAD_REMOVED, 0, pad, 0, 0);
}

static void add_control(SDL_JoystickID instance, int32_t code, double value) {
  if (number_of(instance)) input_add(BRASA_HAPPENING_PAD, code, number_of(instance), clamp(value, 0, 1), 0);
}

static void listen(const SDL_Event *event) {
  if (!started) return;
  if (event->type == SDL_CONTROLLERDEVICEREMOVED) close_pad(number_of(event->cdevice.which));
  // A removal frees a number for a pad that had none.
  if (event->type == SDL_CONTROLLERDEVICEADDED || event->type == SDL_CONTROLLERDEVICEREMOVED) open_all();
  bool button = event->type == SDL_CONTROLLERBUTTONDOWN || event->type == SDL_CONTROLLERBUTTONUP;
  if (button && event->cbutton.button < BRASA_CONTROL_PAD_AXIS - BRASA_CONTROL_PAD_BUTTON)
    add_control(event->cbutton.which, BRASA_CONTROL_PAD_BUTTON + event->cbutton.button, event->cbutton.state);
  if (event->type == SDL_CONTROLLERAXISMOTION && event->caxis.axis < SDL_CONTROLLER_AXIS_MAX) {
    double value = (double)event->caxis.value / SDL_JOYSTICK_AXIS_MAX;
    int32_t negative = BRASA_CONTROL_PAD_AXIS + event->caxis.axis * 2;
    // The half that it left comes first, so that both are never down.
    add_control(event->caxis.which, negative + (value < 0), 0);
    add_control(event->caxis.which, negative + (value >= 0), SDL_fabs(value));
  }
}

static void end_game(void) {
  for (int32_t pad = 1; pad <= BRASA_PAD_LIMIT; pad++) close_pad(pad);
  for (int index = SDL_NumJoysticks() - 1; index >= 0; index--)
    if (SDL_JoystickIsVirtual(index)) SDL_JoystickDetachVirtual(index);
  SDL_zeroa(pads);
  started = false;
}

brasa_status brasa_input_start_pads(void) {
  if (started) return BRASA_OK;
  if (!window_open()) return 0;
  brasa_input_start();
  window_listen(listen);
  lifetime_on_end_game(end_game);
  started = true;
  // An imaginary window never has the focus.
  if (brasa_window_is_headless()) SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
  // "pad:a" is the bottom button on every make. A system that offers no gamepads simply has none.
  SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
  if (SDL_WasInit(SDL_INIT_GAMECONTROLLER) || SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0) open_all();
  return BRASA_OK;
}

const char *brasa_input_pad_name(int32_t pad) { return input_pad(pad) ? SDL_GameControllerName(input_pad(pad)) : NULL; }

void brasa_input_rumble(int32_t pad, double heavy, double light, double seconds) {
  if (!input_pad(pad)) return;
  // SDL reads a length of 0 as for ever.
  SDL_GameControllerRumble(input_pad(pad), (Uint16)(clamp(heavy, 0, 1) * UINT16_MAX),
                           (Uint16)(clamp(light, 0, 1) * UINT16_MAX), (Uint32)clamp(seconds * 1000, 1, UINT16_MAX));
}
