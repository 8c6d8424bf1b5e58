#include "audio/voices.h"

#include <math.h>
#include <string.h>

#include "audio/device.h"
#include "audio/mixer.h"
#include "core/numbers.h"
#include "core/state.h"

// Rounding must not make a sound or a fade last one tick longer.
static const double MOMENT = 1e-7;

enum { STREAM_SEEKS_PER_SECOND = 25 };

typedef struct {
  double number; // 0 once it has ended. Its remainder by MIXER_CHANNELS is its channel
  double rank;   // its priority, and then how loud it is set to be
  const audio_sound *sound;
  double position, start;    // seconds: now, and at the start of the take
  double loop_from, loop_to; // seconds, or below 0 for the file's own
  double volume, target, fade_left;
  double pan, pitch, reach, priority;
  uint32_t take;
  bool loops, paused, stopping;
} audio_voice;

// A voice that reaches its end keeps its sound, so that the mixer, which runs a little behind, plays all of it.
static audio_voice voices[MIXER_CHANNELS];
static double bus_volumes[] = {1, 1, 1};
static double started;
static uint32_t takes;
static int last_effect;
static bool suspended, muted;

static audio_voice *find(double number) {
  audio_voice *voice = &voices[(int64_t)clamp(number, 0, 0x1p53) % MIXER_CHANNELS];
  return number > 0 && voice->number == number ? voice : NULL;
}

static double seconds_in(const audio_sound *sound) { return (double)sound->length / sound->rate; }

static int64_t frame_at(const audio_sound *sound, double seconds) {
  return (int64_t)clamp(round(seconds * sound->rate), 0, (double)sound->length);
}

// Points that enclose nothing give way to the whole sound, as do those that would keep a stream seeking all the time.
static void find_loop(const audio_voice *voice, int64_t *from, int64_t *to) {
  const audio_sound *sound = voice->sound;
  *from = voice->loop_from < 0 ? sound->loop_from : frame_at(sound, voice->loop_from);
  *to = voice->loop_to < 0 ? sound->loop_to : frame_at(sound, voice->loop_to);
  if (*to - *from >= 1 + (sound->path ? sound->rate / STREAM_SEEKS_PER_SECOND : 0)) return;
  *from = 0;
  *to = sound->length;
}

static void move_to(audio_voice *voice, double seconds) {
  voice->position = clamp(seconds, 0, 1e9);
  if (voice->loops) {
    int64_t first, last;
    find_loop(voice, &first, &last);
    double from = (double)first / voice->sound->rate, to = (double)last / voice->sound->rate;
    if (voice->position + MOMENT >= to) voice->position = from + fmod(fmax(0, voice->position - to), to - from);
  } else if (voice->position + MOMENT >= seconds_in(voice->sound)) {
    voice->number = 0;
  }
}

static void retake(audio_voice *voice, double seconds) {
  move_to(voice, seconds);
  voice->start = voice->position;
  voice->take = ++takes;
}

static void end(audio_voice *voice) { *voice = (audio_voice){0}; }

static bool matters_less(const audio_voice *first, const audio_voice *second) {
  if (first->priority != second->priority) return first->priority < second->priority;
  if (first->loops != second->loops) return second->loops;
  if (first->rank != second->rank) return first->rank < second->rank;
  return first->number < second->number;
}

static void rank(audio_voice *voice) { voice->rank = voice->target * voice->reach; }

// Free channels are taken in turn, which leaves each the longest time to ring out. Returns -1 if `newcomer` gives way.
static int choose_channel(const audio_voice *newcomer) {
  bool is_music = newcomer->sound->path != NULL;
  int first = is_music ? BRASA_AUDIO_EFFECT_LIMIT : 0, weakest = first;
  int count = is_music ? BRASA_AUDIO_TRACK_LIMIT : BRASA_AUDIO_EFFECT_LIMIT;
  for (int i = 1; i <= count; i++) {
    int channel = first + ((last_effect + i) & (count - 1));
    if (voices[channel].number == 0) return channel;
    if (matters_less(&voices[channel], &voices[weakest])) weakest = channel;
  }
  return is_music || matters_less(&voices[weakest], newcomer) ? weakest : -1;
}

static double clamp_pitch(double pitch) { return clamp(pitch, 1.0 / BRASA_AUDIO_PITCH_LIMIT, BRASA_AUDIO_PITCH_LIMIT); }

static void fade_to(audio_voice *voice, double volume, double seconds) {
  voice->target = clamp(volume, 0, 1);
  voice->fade_left = clamp(seconds, 0, INFINITY);
  if (voice->fade_left == 0) voice->volume = voice->target;
  rank(voice);
}

static void visit(state_pass *pass) {
  state_value(pass, voices);
  state_value(pass, last_effect);
  if (state_is_restoring(pass)) brasa_audio_resume();
}

static void clear(void) {
  voices_reset();
  mixer_forget(NULL);
}

double voices_start(const audio_sound *sound, const voice_options *options) {
  state_keep(visit, clear);
  // They would all sound together when the game came back.
  if (!options->loop && !sound->path && suspended) return 0;
  audio_voice voice = {.number = ++started * MIXER_CHANNELS,
                       .sound = sound,
                       .loop_from = -1,
                       .loop_to = -1,
                       .pan = clamp(options->pan, -1, 1),
                       .pitch = clamp_pitch(options->pitch),
                       .reach = clamp(options->reach, 0, 1),
                       .priority = options->priority,
                       .loops = options->loop};
  fade_to(&voice, options->volume, options->fade);
  retake(&voice, options->start);
  int channel = voice.number > 0 ? choose_channel(&voice) : -1;
  if (channel < 0) return 0;
  if (!sound->path) last_effect = channel;
  voice.number += channel;
  voices[channel] = voice;
  return voice.number;
}

void voices_make_room(const audio_sound *sound, double limit) {
  while (true) {
    audio_voice *oldest = NULL;
    int count = 0;
    for (audio_voice *voice = voices; voice < voices + MIXER_CHANNELS; voice++) {
      if (voice->sound != sound || voice->number == 0) continue;
      count++;
      if (!oldest || voice->number < oldest->number) oldest = voice;
    }
    if (!oldest || count < limit) return;
    end(oldest);
  }
}

void voices_restart(const audio_sound *sound) {
  for (audio_voice *voice = voices; voice < voices + MIXER_CHANNELS; voice++) {
    if (!voice->sound || (sound && voice->sound != sound)) continue;
    if (voice->number > 0)
      retake(voice, voice->position);
    else
      end(voice);
  }
}

void voices_reset(void) {
  memset(voices, 0, sizeof voices);
  for (int bus = 0; bus <= BRASA_BUS_EFFECTS; bus++) bus_volumes[bus] = 1;
  last_effect = 0;
}

bool brasa_audio_is_stopping(double voice) { return find(voice) && find(voice)->stopping; }

void brasa_audio_set_loop(double voice, bool loop, double from, double to) {
  audio_voice *found = find(voice);
  if (!found) return;
  found->loops = loop;
  found->loop_from = from;
  found->loop_to = to;
}

void brasa_audio_stop(double voice, double fade) {
  audio_voice *found = find(voice);
  if (!found) return;
  fade_to(found, 0, fade);
  found->stopping = true;
  if (found->fade_left == 0 || found->paused) end(found);
}

void brasa_audio_set_paused(double voice, bool paused) {
  audio_voice *found = find(voice);
  if (found) found->paused = paused;
}

void brasa_audio_set_volume(double voice, double volume, double fade) {
  audio_voice *found = find(voice);
  if (found && !found->stopping) fade_to(found, volume, fade);
}

void brasa_audio_set_pan(double voice, double pan) {
  audio_voice *found = find(voice);
  if (found) found->pan = clamp(pan, -1, 1);
}

void brasa_audio_set_pitch(double voice, double pitch) {
  audio_voice *found = find(voice);
  if (found) found->pitch = clamp_pitch(pitch);
}

void brasa_audio_set_reach(double voice, double reach) {
  audio_voice *found = find(voice);
  if (!found) return;
  found->reach = clamp(reach, 0, 1);
  rank(found);
}

void brasa_audio_seek(double voice, double seconds) {
  audio_voice *found = find(voice);
  if (found) retake(found, seconds);
}

double brasa_audio_position(double voice) {
  const audio_voice *found = find(voice);
  return found ? found->position : 0;
}

brasa_playback brasa_audio_playback(double voice) {
  const audio_voice *found = find(voice);
  return !found ? BRASA_PLAYBACK_STOPPED : found->paused ? BRASA_PLAYBACK_PAUSED : BRASA_PLAYBACK_PLAYING;
}

void brasa_audio_set_bus_volume(brasa_bus bus, double volume) { bus_volumes[bus] = clamp(volume, 0, 1); }

static mixer_order order_for(const audio_voice *voice) {
  const audio_sound *sound = voice->sound;
  if (!sound) return (mixer_order){0};
  double gain = voice->volume * voice->reach * bus_volumes[BRASA_BUS_MASTER] *
                bus_volumes[sound->path ? BRASA_BUS_MUSIC : BRASA_BUS_EFFECTS];
  mixer_order order = {.sound = sound,
                       .take = voice->take,
                       .start = frame_at(sound, voice->start),
                       .step = voice->pitch * sound->rate / BRASA_AUDIO_RATE,
                       .gain = {(float)(gain * fmin(1, 1 - voice->pan)), (float)(gain * fmin(1, 1 + voice->pan))},
                       .paused = voice->paused || suspended};
  if (voice->loops) find_loop(voice, &order.loop_from, &order.loop_to);
  return order;
}

static void fade_on(audio_voice *voice, double seconds) {
  bool arrives = voice->fade_left <= seconds + MOMENT;
  voice->volume =
      arrives ? voice->target : voice->volume + (voice->target - voice->volume) * seconds / voice->fade_left;
  voice->fade_left = arrives ? 0 : voice->fade_left - seconds;
  if (arrives && voice->stopping) end(voice);
}

void brasa_audio_advance(double seconds) {
  if (device_connect()) voices_restart(NULL);
  mixer_order orders[MIXER_CHANNELS];
  seconds = suspended ? 0 : clamp(seconds, 0, 1e6);
  for (int i = 0; i < MIXER_CHANNELS; i++) {
    audio_voice *voice = &voices[i];
    if (voice->number > 0 && !voice->paused) fade_on(voice, seconds);
    orders[i] = order_for(voice);
    if (voice->sound && voice->number > 0 && !voice->paused) move_to(voice, voice->position + seconds * voice->pitch);
  }
  if (!muted) mixer_submit(orders);
}

void brasa_audio_resume(void) {
  mixer_forget(NULL);
  voices_restart(NULL);
}

void brasa_audio_set_suspended(bool is_suspended) { suspended = is_suspended; }

void brasa_audio_set_muted(bool is_muted) {
  if (is_muted != muted) brasa_audio_resume();
  muted = is_muted;
}
