#include "platform/input.h"

#include <fribidi.h>
#include <math.h>

#include "core/array.h"
#include "core/lifetime.h"
#include "core/numbers.h"
#include "platform/window.h"

enum { EVENT_LIMIT = 65536 };

static ARRAY(brasa_input_event) events;
static struct {
  bool down;
  SDL_TouchID surface;
  SDL_FingerID id;
} fingers[BRASA_FINGER_LIMIT];
static bool typing;
static char *clipboard;

static void add_losses(void) {
  input_add(BRASA_HAPPENING_KEYS_LOST, 0, 0, 0, 0);
  input_add(BRASA_HAPPENING_POINTERS_LOST, 0, 0, 0, 0);
  SDL_zeroa(fingers);
}

void input_add(brasa_happening happening, int32_t code, int32_t device, double x, double y) {
  if (events.count == EVENT_LIMIT) {
    events.count = 0;
    add_losses();
  }
  (void)array_push(events, (brasa_input_event){happening, code, device, x, y});
}

static void add_text(brasa_happening happening, const char *text) {
  static FriBidiChar characters[BRASA_PASTE_LIMIT * 4];
  FriBidiStrIndex size = (FriBidiStrIndex)SDL_min(SDL_strlen(text), SDL_arraysize(characters));
  FriBidiStrIndex count = fribidi_charset_to_unicode(FRIBIDI_CHAR_SET_UTF8, text, size, characters);
  for (int i = 0; i < count && i < BRASA_PASTE_LIMIT; i++) input_add(happening, (int32_t)characters[i], 0, 0, 0);
}

static void add_composition(const char *text) {
  input_add(BRASA_HAPPENING_COMPOSITION, 0, 0, 0, 0);
  add_text(BRASA_HAPPENING_COMPOSITION, text);
}

// A layout without Latin letters has its shortcuts where the US layout does.
static SDL_Keycode shortcut_letter(const SDL_Keysym *key) {
  bool letter = key->scancode >= SDL_SCANCODE_A && key->scancode <= SDL_SCANCODE_Z;
  return letter && key->sym > 127 ? (SDL_Keycode)('a' + key->scancode - SDL_SCANCODE_A) : key->sym;
}

static void add_key(const SDL_KeyboardEvent *key) {
  if (key->keysym.scancode <= SDL_SCANCODE_UNKNOWN || key->keysym.scancode >= SDL_NUM_SCANCODES) return;
  bool down = key->type == SDL_KEYDOWN;
  SDL_Keycode letter = shortcut_letter(&key->keysym);
  input_add(BRASA_HAPPENING_KEY, key->keysym.scancode, 0, down + (down && key->repeat), letter);
  // Pasted text arrives as events, so that a recording of them holds it.
  bool command = key->keysym.mod & (KMOD_CTRL | KMOD_GUI) && !(key->keysym.mod & KMOD_ALT);
  bool pastes = (command && letter == 'v') || (key->keysym.mod & KMOD_SHIFT && letter == SDLK_INSERT);
  if (down && typing && pastes) add_text(BRASA_HAPPENING_TEXT, brasa_input_clipboard());
}

static void add_pointer(brasa_happening happening, int button, int32_t device, double x, double y) {
  if (button < SDL_BUTTON_LEFT || button > SDL_BUTTON_X2) return;
  window_to_game(&x, &y);
  // A finger's place is a float's share of the window, whose last digits are noise.
  input_add(happening, BRASA_CONTROL_MOUSE + button - SDL_BUTTON_LEFT, device, round(x * 256) / 256,
            round(y * 256) / 256);
}

// The slot of a finger that is down, or a free one for a finger that lands, or -1.
static int find_finger(const SDL_TouchFingerEvent *touch) {
  int free_slot = -1;
  for (int i = BRASA_FINGER_LIMIT - 1; i >= 0; i--) {
    if (!fingers[i].down) free_slot = i;
    if (fingers[i].down && fingers[i].surface == touch->touchId && fingers[i].id == touch->fingerId) return i;
  }
  return touch->type == SDL_FINGERDOWN ? free_slot : -1;
}

static void add_finger(brasa_happening happening, const SDL_TouchFingerEvent *touch) {
  // A trackpad's fingers are not on the picture, and they already move the mouse.
  if (touch->touchId == SDL_MOUSE_TOUCHID || SDL_GetTouchDeviceType(touch->touchId) > SDL_TOUCH_DEVICE_DIRECT) return;
  int slot = find_finger(touch), width, height;
  if (slot < 0) return;
  fingers[slot].down = happening != BRASA_HAPPENING_POINTER_UP;
  fingers[slot].surface = touch->touchId;
  fingers[slot].id = touch->fingerId;
  window_point_size(&width, &height);
  add_pointer(happening, SDL_BUTTON_LEFT, slot + 1, (double)touch->x * width, (double)touch->y * height);
}

static void listen(const SDL_Event *event) {
  switch (event->type) {
  case SDL_KEYDOWN:
  case SDL_KEYUP: add_key(&event->key); break;
  case SDL_KEYMAPCHANGED: input_add(BRASA_HAPPENING_LAYOUT_CHANGED, 0, 0, 0, 0); break;
  case SDL_TEXTINPUT:
    add_composition("");
    add_text(BRASA_HAPPENING_TEXT, event->text.text);
    break;
  case SDL_TEXTEDITING: add_composition(event->edit.text); break;
  case SDL_TEXTEDITING_EXT:
    add_composition(event->editExt.text);
    SDL_free(event->editExt.text);
    break;
  case SDL_MOUSEMOTION:
    if (event->motion.which != SDL_TOUCH_MOUSEID)
      add_pointer(BRASA_HAPPENING_POINTER_MOVE, SDL_BUTTON_LEFT, 0, event->motion.x, event->motion.y);
    break;
  case SDL_MOUSEBUTTONDOWN:
  case SDL_MOUSEBUTTONUP:
    if (event->button.which != SDL_TOUCH_MOUSEID)
      add_pointer(event->type == SDL_MOUSEBUTTONUP ? BRASA_HAPPENING_POINTER_UP : BRASA_HAPPENING_POINTER_DOWN,
                  event->button.button, 0, event->button.x, event->button.y);
    break;
  case SDL_MOUSEWHEEL: input_add(BRASA_HAPPENING_WHEEL, 0, 0, event->wheel.preciseX, -event->wheel.preciseY); break;
  case SDL_FINGERDOWN: add_finger(BRASA_HAPPENING_POINTER_DOWN, &event->tfinger); break;
  case SDL_FINGERMOTION: add_finger(BRASA_HAPPENING_POINTER_MOVE, &event->tfinger); break;
  case SDL_FINGERUP: add_finger(BRASA_HAPPENING_POINTER_UP, &event->tfinger); break;
  case SDL_WINDOWEVENT:
    if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) add_losses();
    // SDL starts with typing on, and an input method would then take the keys that move the hero.
    if (event->window.event == SDL_WINDOWEVENT_FOCUS_GAINED && !typing) SDL_StopTextInput();
    break;
  default: break;
  }
}

static void end_game(void) {
  brasa_input_stop_typing();
  brasa_input_show_cursor(true);
  if (window_handle()) SDL_FlushEvents(SDL_WINDOWEVENT, SDL_FINGERMOTION);
  SDL_zeroa(fingers);
  SDL_free(clipboard);
  clipboard = NULL;
  array_free(events);
}

void brasa_input_start(void) {
  SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
  window_listen(listen);
  lifetime_on_end_game(end_game);
}

bool brasa_input_has_events(void) { return events.count > 0; }

brasa_input_event *brasa_input_take(int32_t *count) {
  static brasa_input_event none;
  *count = events.count;
  events.count = 0;
  return events.items ? events.items : &none;
}

static SDL_Scancode to_scancode(int32_t code) {
  return code > 0 && code < SDL_NUM_SCANCODES ? (SDL_Scancode)code : SDL_SCANCODE_UNKNOWN;
}

const char *brasa_input_key_name(int32_t code) { return SDL_GetScancodeName(to_scancode(code)); }

const char *brasa_input_key_label(int32_t code) {
  return window_open() ? SDL_GetKeyName(SDL_GetKeyFromScancode(to_scancode(code))) : "";
}

static int to_point(double value) { return (int)clamp(value, -BRASA_WINDOW_SIZE_LIMIT, BRASA_WINDOW_SIZE_LIMIT); }

void brasa_input_start_typing(double x, double y, double w, double h) {
  static SDL_Rect last;
  if (!window_open()) return;
  double right = x + w, bottom = y + h;
  window_from_game(&x, &y);
  window_from_game(&right, &bottom);
  SDL_Rect area = {to_point(x), to_point(y), to_point(right - x), to_point(bottom - y)};
  if (!typing || !SDL_RectEquals(&area, &last)) SDL_SetTextInputRect(&area);
  if (!typing) SDL_StartTextInput();
  typing = true;
  last = area;
}

void brasa_input_stop_typing(void) {
  if (!typing) return;
  SDL_StopTextInput();
  add_composition(""); // SDL drops what is unfinished, and sends no event to say so
  typing = false;
}

const char *brasa_input_clipboard(void) {
  lifetime_on_end_game(end_game);
  SDL_free(clipboard);
  clipboard = window_open() ? SDL_GetClipboardText() : NULL;
  return clipboard ? clipboard : "";
}

brasa_status brasa_input_set_clipboard(const char *text) {
  if (!window_open()) return 0;
  SDL_SetClipboardText(text);
  return BRASA_OK;
}

void brasa_input_show_cursor(bool shown) {
  if (shown ? window_handle() != NULL : window_open()) SDL_ShowCursor(shown);
}
