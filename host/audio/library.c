// The game's sounds, behind handles.
#include "audio/mixer.h"
#include "audio/voices.h"
#include "brasa/background.h"
#include "brasa/window.h"
#include "core/lifetime.h"
#include "core/pool.h"
#include "platform/prefetch.h"

// The mixer points at sounds, so they must not move as a pool's items do.
static pool sounds = POOL("sound", audio_sound *);

static void release(void *item) {
  audio_sound *sound = *(audio_sound **)item;
  sound_clear(sound);
  free(sound);
}

static void end_game(void) {
  voices_reset();
  mixer_forget(NULL);
  pool_clear(&sounds, release);
}

static void begin_game(void) {
  lifetime_on_end_game(end_game);
  brasa_background_watch();
}

static audio_sound *get(brasa_sound handle) {
  audio_sound **item = pool_get(&sounds, handle);
  return item ? *item : NULL;
}

// Takes over what `made` holds.
static brasa_sound keep(audio_sound *made) {
  begin_game();
  brasa_sound handle;
  audio_sound *sound = malloc(sizeof *sound), **item = sound ? pool_add(&sounds, &handle) : NULL;
  if (!item) {
    free(sound);
    sound_clear(made);
    return fail("there is no room for another sound");
  }
  *sound = *made;
  *item = sound;
  return handle;
}

static size_t decode(const char *path, void *result) {
  audio_sound *made = result;
  return sound_read(made, path, false) ? (size_t)made->length * (size_t)made->channels * sizeof *made->samples : 0;
}

static void clear(void *result) { sound_clear(result); }

static const prefetch_kind EFFECT = {sizeof(audio_sound), decode, clear};

bool brasa_audio_prefetch(const char *path, double longest) {
  audio_decoder decoder;
  bool is_long = !decoder_open(&decoder, path) && (double)decoder_length(&decoder) > longest * decoder.rate;
  decoder_close(&decoder);
  if (!is_long) prefetch_start(&EFFECT, path);
  return !is_long;
}

brasa_sound brasa_audio_load(const char *path, bool streamed) {
  audio_sound made;
  return (streamed ? sound_read(&made, path, true) : prefetch_take(&EFFECT, path, &made)) ? keep(&made) : 0;
}

brasa_sound brasa_audio_synth(brasa_preset preset, int32_t seed) {
  audio_sound made;
  return sound_synthesise(&made, preset, seed) ? keep(&made) : 0;
}

brasa_status brasa_audio_make_room(brasa_sound sound, double limit) {
  if (get(sound)) voices_make_room(get(sound), limit);
  return get(sound) != NULL;
}

brasa_status brasa_audio_reload(brasa_sound target, const char *path) {
  audio_sound made, *sound = get(target);
  if (!sound || !sound_read(&made, path, sound->path != NULL)) return 0;
  mixer_forget(sound);
  sound_clear(sound);
  *sound = made;
  voices_restart(sound);
  return BRASA_OK;
}

brasa_status brasa_sound_duration(brasa_sound self, double *seconds) {
  const audio_sound *sound = get(self);
  if (!sound) return 0;
  *seconds = (double)sound->length / sound->rate;
  return BRASA_OK;
}

brasa_status brasa_audio_play(brasa_sound sound, double volume, double pan, double pitch, double start, double fade,
                              double priority, double reach, bool loop, double *voice) {
  const audio_sound *found = get(sound);
  if (!found) return 0;
  *voice = voices_start(found, &(voice_options){volume, pan, pitch, start, fade, priority, reach, loop});
  return BRASA_OK;
}

float *brasa_audio_mix(int32_t frames) {
  static audio_frame mixed[BRASA_AUDIO_RATE];
  if (!brasa_window_is_headless() || frames < 0 || frames > BRASA_AUDIO_RATE) {
    error_set("only a headless game can be listened to, a second at a time");
    return NULL;
  }
  mixer_render(mixed, frames);
  return &mixed[0].left;
}
