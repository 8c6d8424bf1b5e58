// A voice is one playing of a sound. Voices move with the game's ticks, and all that can be read of them comes from
// there; the mixer follows on the device's thread. So a game runs the same with any device, or with none.
//
// A voice is named by a number that is never used again. Naming one that has ended does nothing.
#pragma once

#include "brasa/core.h"

enum {
  BRASA_AUDIO_RATE = 48000,
  BRASA_AUDIO_EFFECT_LIMIT = 64,
  BRASA_AUDIO_TRACK_LIMIT = 4,
  BRASA_AUDIO_PITCH_LIMIT = 16,
  BRASA_AUDIO_FRAME_LIMIT = 33554432
};

/// A sound that is ready to play.
BRASA_HANDLE(brasa_sound);

typedef enum { BRASA_BUS_MASTER, BRASA_BUS_MUSIC, BRASA_BUS_EFFECTS } brasa_bus;

typedef enum { BRASA_PRESET_LASER, BRASA_PRESET_COIN, BRASA_PRESET_HIT, BRASA_PRESET_JUMP } brasa_preset;

typedef enum { BRASA_PLAYBACK_STOPPED, BRASA_PLAYBACK_PLAYING, BRASA_PLAYBACK_PAUSED } brasa_playback;

/// Starts decoding a file on another thread, for a `load` that is to come. Gives false, and does nothing, for one that
/// lasts more than `longest` seconds.
BRASA_API bool brasa_audio_prefetch(const char *path, double longest);

/// Decodes a WAV, OGG, MP3 or FLAC file, or only checks it if it is to be `streamed` as it plays.
BRASA_API brasa_sound brasa_audio_load(const char *path, bool streamed BRASA_DEFAULT(false));

/// Reads a sound's file again; its voices go on from where they are. After a failure the sound is as it was.
BRASA_API brasa_status brasa_audio_reload(brasa_sound target, const char *path);

/// Makes an effect. The same preset and seed give the same samples.
BRASA_API brasa_sound brasa_audio_synth(brasa_preset preset, int32_t seed);

/// The length in seconds.
BRASA_API brasa_status brasa_sound_duration(brasa_sound self, double *seconds);

/// Starts a voice, on the music bus if the sound is streamed, `start` seconds in and rising over `fade` seconds. When
/// all are busy, the one with the lowest priority, then the quietest, then the oldest gives way; if that is the new
/// one, `voice` is 0.
BRASA_API brasa_status brasa_audio_play(brasa_sound sound, double volume BRASA_DEFAULT(1), double pan BRASA_DEFAULT(0),
                                        double pitch BRASA_DEFAULT(1), double start BRASA_DEFAULT(0),
                                        double fade BRASA_DEFAULT(0), double priority BRASA_DEFAULT(0),
                                        double reach BRASA_DEFAULT(1), bool loop BRASA_DEFAULT(false), double *voice);

/// Ends the oldest voices of a sound until fewer than `limit` are left.
BRASA_API brasa_status brasa_audio_make_room(brasa_sound sound, double limit);

/// Sets whether a voice goes back to `from` when it reaches `to`, in seconds. Below 0, each is what the file says.
BRASA_API void brasa_audio_set_loop(double voice, bool loop, double from, double to);

/// Whether a voice is fading out to its end.
BRASA_API bool brasa_audio_is_stopping(double voice);

/// Ends a voice, after fading it out over `fade` seconds.
BRASA_API void brasa_audio_stop(double voice, double fade BRASA_DEFAULT(0));

/// Holds a voice where it is, or lets it go on.
BRASA_API void brasa_audio_set_paused(double voice, bool paused);

/// Moves a voice's volume to `volume`, from 0 to 1, over `fade` seconds.
BRASA_API void brasa_audio_set_volume(double voice, double volume, double fade BRASA_DEFAULT(0));

/// Sets a voice's place from left, -1, to right, 1.
BRASA_API void brasa_audio_set_pan(double voice, double pan);

/// Sets how fast a voice plays.
BRASA_API void brasa_audio_set_pitch(double voice, double pitch);

/// Sets the share of a voice's volume that reaches the listener.
BRASA_API void brasa_audio_set_reach(double voice, double reach);

/// Moves a voice to `seconds` into its sound.
BRASA_API void brasa_audio_seek(double voice, double seconds);

/// Seconds into its sound, or 0 once it has ended.
BRASA_API double brasa_audio_position(double voice);

/// Whether a voice is playing, paused or over.
BRASA_API brasa_playback brasa_audio_playback(double voice);

/// Sets a bus's volume, from 0 to 1.
BRASA_API void brasa_audio_set_bus_volume(brasa_bus bus, double volume);

/// Hands what has changed to the mixer, and then moves every voice on by `seconds`.
BRASA_API void brasa_audio_advance(double seconds);

/// Headless, mixes what the last advance handed over and returns `frames` pairs of left and right samples, which last
/// until the next call. After an advance that went unheard, call brasa_audio_resume before the next.
BRASA_API float *brasa_audio_mix(int32_t frames);

/// Makes the mixer take up every voice afresh, where the ticks have it.
BRASA_API void brasa_audio_resume(void);

/// While it is set, as when the game is hidden, voices stand still and effects that do not loop are skipped.
BRASA_API void brasa_audio_set_suspended(bool is_suspended);

/// While it is set, voices move on unheard.
BRASA_API void brasa_audio_set_muted(bool is_muted);
