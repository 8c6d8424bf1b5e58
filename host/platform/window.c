#include "platform/window.h"

#include <epoxy/gl.h>
#include <math.h>

#include "core/error.h"
#include "core/lifetime.h"
#include "platform/interrupts.h"

enum { LISTENER_LIMIT = 16 };

typedef struct {
  int width, height; // the game's resolution
  brasa_scaling scaling;
  int imaginary_width, imaginary_height; // the headless window's size
  bool imaginary_fullscreen;
} window_settings;

#define DEFAULT_SETTINGS                                                                                               \
  { 960, 540, BRASA_SCALING_LETTERBOX, 960, 540, false }

static window_settings settings = DEFAULT_SETTINGS;
// These are left for the system to close when the process ends, which is quicker.
static SDL_Window *window;
static SDL_GLContext context;
static bool headless, shown;
static void (*listeners[LISTENER_LIMIT])(const SDL_Event *event);

void brasa_window_set_headless(void) { headless = true; }

bool brasa_window_is_headless(void) { return headless; }

SDL_Window *window_handle(void) { return window; }

// A driver may keep its buffers at the old size until the next swap, which would leave most of the first frame black.
static void set_size(int width, int height) {
  SDL_SetWindowSize(window, width, height);
  if (!shown) SDL_GL_SwapWindow(window);
}

// Gives the window the largest whole multiple of the game's size that sits well on the desktop, or shrinks it to fit.
static void fit_to_desktop(void) {
  SDL_Rect desktop;
  double scale = 1;
  int display = SDL_max(SDL_GetWindowDisplayIndex(window), 0);
  if (SDL_GetDisplayUsableBounds(display, &desktop) == 0) {
    double room = fmin((double)desktop.w / settings.width, (double)desktop.h / settings.height);
    scale = room < 1 ? room : fmax(1, floor(room * 0.85));
  }
  set_size((int)ceil(settings.width * scale), (int)ceil(settings.height * scale));
  SDL_SetWindowPosition(window, SDL_WINDOWPOS_CENTERED_DISPLAY(display), SDL_WINDOWPOS_CENTERED_DISPLAY(display));
}

brasa_status window_open(void) {
  if (context) return BRASA_OK;
  if (headless) SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  // By default even a small window asks the desktop to stop compositing, for every other window too.
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) return fail("cannot open a window: %s", SDL_GetError());
  // SDL falls back on its offscreen driver by itself, and the game would then run for ever unseen.
  if (!headless && !SDL_GetHint(SDL_HINT_VIDEODRIVER) && SDL_strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0)
    return fail("cannot open a window: there is no display (--headless runs without one)");
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
  SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
  SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  if (!window)
    window = SDL_CreateWindow("brasa", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 16, 16,
                              SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
  context = window ? SDL_GL_CreateContext(window) : NULL;
  if (!context) return fail("cannot open a window with OpenGL 3.3: %s", SDL_GetError());
  if (headless) return BRASA_OK;
  interrupts_catch();
  SDL_GL_SetSwapInterval(0); // a hidden window has no refresh to wait for
  fit_to_desktop();
  return BRASA_OK;
}

static void reset_settings(void) {
  // A real window keeps its shape when a game restarts in it.
  if (headless) settings = (window_settings)DEFAULT_SETTINGS;
}

static brasa_status check_size(int32_t width, int32_t height) {
  lifetime_on_end_game(reset_settings);
  if (width >= 1 && height >= 1 && width <= BRASA_WINDOW_SIZE_LIMIT && height <= BRASA_WINDOW_SIZE_LIMIT)
    return BRASA_OK;
  return fail("the width and height must be from 1 to %d, not %d and %d", BRASA_WINDOW_SIZE_LIMIT, width, height);
}

brasa_status brasa_window_configure(int32_t width, int32_t height, brasa_scaling scaling) {
  if (!check_size(width, height)) return 0;
  settings.scaling = scaling;
  if (width == settings.width && height == settings.height) return BRASA_OK;
  settings.width = settings.imaginary_width = width;
  settings.height = settings.imaginary_height = height;
  if (context && !headless) fit_to_desktop();
  return BRASA_OK;
}

brasa_status brasa_window_set_title(const char *title) {
  if (!window_open()) return 0;
  SDL_SetWindowTitle(window, title);
  return BRASA_OK;
}

brasa_status brasa_window_set_fullscreen(bool fullscreen) {
  if (!window_open()) return 0;
  lifetime_on_end_game(reset_settings);
  if (!headless && SDL_SetWindowFullscreen(window, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0) != 0)
    return fail("cannot change to or from fullscreen: %s", SDL_GetError());
  settings.imaginary_fullscreen = fullscreen;
  return BRASA_OK;
}

bool brasa_window_is_fullscreen(void) {
  return context && !headless ? (SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN) != 0
                              : settings.imaginary_fullscreen;
}

brasa_status brasa_window_resize(int32_t width, int32_t height) {
  if (!check_size(width, height) || !window_open()) return 0;
  settings.imaginary_width = width;
  settings.imaginary_height = height;
  if (!headless) set_size(width, height);
  return BRASA_OK;
}

void window_point_size(int *width, int *height) {
  *width = settings.imaginary_width;
  *height = settings.imaginary_height;
  if (context && !headless) SDL_GetWindowSize(window, width, height);
}

window_layout window_current_layout(void) {
  int width = settings.imaginary_width, height = settings.imaginary_height;
  if (context && !headless) SDL_GL_GetDrawableSize(window, &width, &height);
  width = SDL_max(width, 1);
  height = SDL_max(height, 1);
  double scale = fmin((double)width / settings.width, (double)height / settings.height);
  if (settings.scaling == BRASA_SCALING_EXPAND) return (window_layout){width, height, 0, 0, width, height, scale};
  if (settings.scaling == BRASA_SCALING_WHOLE && scale > 1) scale = floor(scale);
  int inner_width = (int)lround(settings.width * scale), inner_height = (int)lround(settings.height * scale);
  return (window_layout){width,        height, (width - inner_width) / 2, (height - inner_height) / 2, inner_width,
                         inner_height, scale};
}

void brasa_window_size(double *width, double *height) {
  *width = settings.width;
  *height = settings.height;
  if (settings.scaling != BRASA_SCALING_EXPAND) return;
  window_layout layout = window_current_layout();
  *width = layout.width / layout.scale;
  *height = layout.height / layout.scale;
}

// Device pixels for each unit of SDL's mouse events: above 1 on a high-DPI display.
static double density(const window_layout *layout) {
  int width, height;
  window_point_size(&width, &height);
  return (double)layout->surface_width / SDL_max(width, 1);
}

void window_to_game(double *x, double *y) {
  window_layout layout = window_current_layout();
  *x = (*x * density(&layout) - layout.x) / layout.scale;
  *y = (*y * density(&layout) - layout.y) / layout.scale;
}

void window_from_game(double *x, double *y) {
  window_layout layout = window_current_layout();
  *x = (*x * layout.scale + layout.x) / density(&layout);
  *y = (*y * layout.scale + layout.y) / density(&layout);
}

void window_listen(void (*listener)(const SDL_Event *event)) {
  int i = 0;
  while (i < LISTENER_LIMIT && listeners[i] && listeners[i] != listener) i++;
  if (i == LISTENER_LIMIT) abort();
  listeners[i] = listener;
}

bool brasa_window_poll(void) {
  bool quit = interrupts_take();
  SDL_Event event;
  while (context && SDL_PollEvent(&event)) {
    quit |= event.type == SDL_QUIT;
    for (int i = 0; i < LISTENER_LIMIT && listeners[i]; i++) listeners[i](&event);
  }
  return quit;
}

void brasa_window_present(void) {
  if (!context) return;
  if (headless) {
    glFinish();
    return;
  }
  if (!shown) {
    SDL_ShowWindow(window);
    SDL_GL_SetSwapInterval(1);
  }
  shown = true;
  SDL_GL_SwapWindow(window);
}

double brasa_window_frame_period(void) {
  SDL_DisplayMode mode;
  bool known =
      window && SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window), &mode) == 0 && mode.refresh_rate > 0;
  return 1.0 / (known ? mode.refresh_rate : 60);
}
