// Turns orders into samples. The game's thread hands over an order for each channel once a tick, and the two threads
// share a lock only while those are copied, so opening, seeking and decoding a track never hold up a frame.
#pragma once

#include "audio/sound.h"

enum { MIXER_CHANNELS = BRASA_AUDIO_EFFECT_LIMIT + BRASA_AUDIO_TRACK_LIMIT };

// What a channel is to play.
typedef struct {
  const audio_sound *sound;   // NULL for silence
  int64_t start;              // frames
  int64_t loop_from, loop_to; // it loops if `loop_to` is the greater
  double step;                // the sound's frames for each one that is mixed
  audio_frame gain;
  uint32_t take; // a new value makes the channel begin at `start`
  bool paused;
} mixer_order;

void mixer_submit(const mixer_order orders[MIXER_CHANNELS]);

// Mixes the next frames, from -1 to 1.
void mixer_render(audio_frame *frames, int count);

// Silences the channels that play `sound`, or all if it is NULL, and drops their orders. On return the mixer no longer
// refers to it.
void mixer_forget(const audio_sound *sound);
