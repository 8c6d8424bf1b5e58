// The voices, as the library of sounds sees them.
#pragma once

#include "audio/sound.h"

typedef struct {
  double volume, pan, pitch, start, fade, priority, reach;
  bool loop;
} voice_options;

// Starts a voice as brasa_audio_play describes, and returns its number or 0.
double voices_start(const audio_sound *sound, const voice_options *options);

// Makes the voices of a sound whose samples were replaced go on with the new ones.
void voices_restart(const audio_sound *sound);

// Ends every voice, and puts the buses back to full volume.
void voices_reset(void);

void voices_make_room(const audio_sound *sound, double limit);
