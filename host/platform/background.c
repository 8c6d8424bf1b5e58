#include "brasa/background.h"

#include <stdatomic.h>

#include "core/error.h"
#include "core/lifetime.h"
#include "platform/window.h"

static atomic_bool minimised, suspended;

static void hear(const SDL_Event *event) {
  if (event->type == SDL_APP_WILLENTERBACKGROUND) suspended = true;
  if (event->type == SDL_APP_DIDENTERFOREGROUND) suspended = false;
  if (event->type != SDL_WINDOWEVENT) return;
  int what = event->window.event;
  if (what == SDL_WINDOWEVENT_MINIMIZED) minimised = true;
  // A window that was maximised comes back with no "restored".
  if (what == SDL_WINDOWEVENT_RESTORED || what == SDL_WINDOWEVENT_MAXIMIZED) minimised = false;
}

static void forget(void) { minimised = suspended = false; }

void brasa_background_watch(void) {
  window_listen(hear);
  lifetime_on_end_game(forget);
  if (window_handle() && (SDL_GetWindowFlags(window_handle()) & SDL_WINDOW_MINIMIZED)) minimised = true;
}

bool brasa_background_is_hidden(void) { return minimised || suspended; }

brasa_status brasa_background_simulate(bool hidden) {
  if (!window_open()) return 0;
  brasa_background_watch();
  SDL_Event event = {
      .window = {.type = SDL_WINDOWEVENT, .event = hidden ? SDL_WINDOWEVENT_MINIMIZED : SDL_WINDOWEVENT_RESTORED}};
  return SDL_PushEvent(&event) == 1 ? BRASA_OK : fail("cannot post an event: %s", SDL_GetError());
}
