#include "audio/device.h"

#include <SDL_mixer.h>
#include <stdio.h>

#include "audio/mixer.h"
#include "brasa/background.h"
#include "core/lifetime.h"
#include "platform/window.h"

// SDL asks for a buffer whose length is a power of two.
enum { BUFFER_FRAMES = 512, RETRY_MILLISECONDS = 500 };

static bool started, opened, lost, worth_trying = true;
static uint64_t next_try;

static void fill(void *unused, Uint8 *bytes, int size) {
  (void)unused;
  memset(bytes, 0, (size_t)size);
  if (!brasa_background_is_hidden()) mixer_render((audio_frame *)bytes, size / (int)sizeof(audio_frame));
}

static void hear(const SDL_Event *event) {
  bool removed = event->type == SDL_AUDIODEVICEREMOVED;
  if ((!removed && event->type != SDL_AUDIODEVICEADDED) || event->adevice.iscapture) return;
  // SDL reports the removal only of a device that is open.
  lost |= removed;
  worth_trying = lost || !opened;
}

static void close_device(void) {
  if (opened) Mix_CloseAudio();
  opened = lost = false;
}

static void stop(void) {
  close_device();
  Mix_Quit();
  SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

bool device_connect(void) {
  if (!worth_trying || brasa_window_is_headless() || SDL_GetTicks64() < next_try) return false;
  close_device();
  bool first = next_try == 0;
  SDL_SetHint(SDL_HINT_APP_NAME, SDL_GetWindowTitle(window_handle())); // for the system's list of what is sounding
  if (!started && SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) {
    started = true;
    lifetime_on_exit(stop);
    window_listen(hear);
  }
  opened = started && Mix_OpenAudioDevice(BRASA_AUDIO_RATE, AUDIO_F32SYS, 2, BUFFER_FRAMES, NULL, 0) == 0;
  if (opened) Mix_HookMusic(fill, NULL);
  if (!opened && first) (void)fprintf(stderr, "brasa: no sound device, so the game is silent (%s)\n", SDL_GetError());
  worth_trying = false;
  next_try = SDL_GetTicks64() + RETRY_MILLISECONDS;
  return opened;
}
