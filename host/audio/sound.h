// A sound's samples, or the file that they are streamed from.
#pragma once

#include "audio/decoder.h"

typedef struct {
  char *path;     // of a streamed sound
  float *samples; // of any other: `channels` for each frame
  int channels, rate;
  int64_t length, loop_from, loop_to; // frames
} audio_sound;

// Fills in a sound from a game's file. After a failure, which names the file, there is nothing to free.
brasa_status sound_read(audio_sound *sound, const char *path, bool streamed);

// Fills in a sound from the synthesiser.
brasa_status sound_synthesise(audio_sound *sound, brasa_preset preset, int32_t seed);

// Frees what a sound holds.
void sound_clear(audio_sound *sound);
