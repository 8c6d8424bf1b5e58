#include "audio/sound.h"

#include <math.h>
#include <string.h>

#include "audio/loop_tags.h"
#include "core/array.h"
#include "core/error.h"
#include "core/numbers.h"
#include "core/paths.h"

enum { PIECE = 2048 };

// Memory grows with the samples that are really there, whatever the header claims.
static brasa_status decode(audio_sound *sound, audio_decoder *decoder) {
  ARRAY(float) samples = {0};
  audio_frame piece[PIECE];
  int64_t got;
  while ((got = decoder_read(decoder, sound->length, piece, PIECE)) > 0) {
    sound->length += got;
    if (sound->length > BRASA_AUDIO_FRAME_LIMIT) return fail("it is too long for an effect; play it as music");
    if (!array_reserve(samples, sound->length * sound->channels) || !samples.items) return 0;
    sound->samples = samples.items;
    for (int64_t i = 0; i < got; i++) {
      samples.items[samples.count++] = piece[i].left;
      if (sound->channels == 2) samples.items[samples.count++] = piece[i].right;
    }
  }
  if (samples.count == 0) return fail("it holds no sound");
  float *trimmed = realloc(sound->samples, (size_t)samples.count * sizeof(float));
  if (trimmed) sound->samples = trimmed;
  return decoder->damage ? fail("it is damaged (%s)", decoder->damage) : BRASA_OK;
}

static brasa_status prepare_stream(audio_sound *sound, audio_decoder *decoder, const char *path) {
  audio_frame frame;
  sound->length = decoder_length(decoder);
  if (decoder_read(decoder, 0, &frame, 1) == 0) return fail("it holds no sound");
  if (sound->length <= 0 || sound->length > INT32_MAX) return fail("it is damaged, or does not say how long it is");
  if (decoder->trusts_header && decoder_read(decoder, sound->length - 1, &frame, 1) == 0)
    return fail("it is damaged (cut short)");
  sound->path = strdup(path);
  return sound->path ? BRASA_OK : fail("out of memory");
}

brasa_status sound_read(audio_sound *sound, const char *path, bool streamed) {
  game_path found;
  audio_decoder decoder;
  if (!path_resolve(path, &found)) return 0;
  const char *problem = decoder_open(&decoder, found.text);
  if (problem) return fail("%s: %s", path, problem);
  *sound = (audio_sound){.channels = decoder.channels == 2 ? 2 : 1, .rate = decoder.rate};
  double from = decoder.loop_from, to = decoder.loop_to;
  loop_tags_read(decoder.file, decoder.rate, &from, &to);
  brasa_status status = streamed ? prepare_stream(sound, &decoder, found.text) : decode(sound, &decoder);
  decoder_close(&decoder);
  if (!status) {
    sound_clear(sound);
    return fail("%s: %s", path, brasa_core_error());
  }
  sound->loop_from = (int64_t)clamp(round(from), 0, (double)sound->length);
  sound->loop_to = to > 0 ? (int64_t)clamp(round(to), 0, (double)sound->length) : sound->length;
  return BRASA_OK;
}

void sound_clear(audio_sound *sound) {
  free(sound->path);
  free(sound->samples);
  *sound = (audio_sound){0};
}
