#include "audio/decoder.h"

#include <math.h>
#include <string.h>

#include "audio/codec.h"
#include "core/mount.h"
#include "core/numbers.h"

enum { READ_BUFFER = 32768, PIECE = 512 };

static void close_codec(audio_decoder *decoder) {
  if (decoder->codec) decoder->codec->close(decoder->stream);
  *decoder = (audio_decoder){.file = decoder->file};
}

static bool try_codec(audio_decoder *decoder, const audio_codec *codec) {
  close_codec(decoder);
  if (PHYSFS_seek(decoder->file, 0) && codec->open(decoder)) decoder->codec = codec;
  return decoder->codec != NULL;
}

static bool choose_codec(audio_decoder *decoder, const char *path) {
  if (decoder_file_starts_with(decoder->file, "OggS") && try_codec(decoder, &CODEC_VORBIS)) return true;
  if (try_codec(decoder, &CODEC_SNDFILE)) return !decoder->is_mp3 || try_codec(decoder, &CODEC_MP3);
  // MP3 has no signature, and libsndfile knows one only if no padding or broken frame comes first.
  const char *ending = strrchr(path, '.');
  return ending && PHYSFS_utf8stricmp(ending, ".mp3") == 0 && try_codec(decoder, &CODEC_MP3);
}

static const char *open_codec(audio_decoder *decoder, const char *path) {
  PHYSFS_setBuffer(decoder->file, READ_BUFFER);
  if (!choose_codec(decoder, path)) return "it is damaged, or not a WAV, OGG, MP3 or FLAC file";
  if (decoder->damage) return decoder->damage;
  if (decoder->channels > DECODER_CHANNEL_LIMIT) return "it has more than 8 channels";
  if (decoder->rate > DECODER_RATE_LIMIT) return "it has more than 384,000 samples a second";
  return NULL;
}

bool decoder_file_starts_with(PHYSFS_File *file, const char magic[4]) {
  char head[4];
  return PHYSFS_seek(file, 0) && codec_file_read(head, 4, file) == 4 && memcmp(head, magic, 4) == 0;
}

const char *decoder_open(audio_decoder *decoder, const char *path) {
  *decoder = (audio_decoder){.file = mount_open(path)};
  const char *problem = decoder->file ? open_codec(decoder, path) : mount_failure();
  if (problem) decoder_close(decoder);
  return problem;
}

int64_t decoder_length(audio_decoder *decoder) { return decoder->codec->length(decoder->stream); }

// A file of floats may hold anything, and one NaN would silence the whole mix.
static float tame(float sample) { return isnan(sample) ? 0 : clampf(sample, -4, 4); }

static audio_frame to_stereo(const float *samples, int channels) {
  if (channels <= 2) return (audio_frame){tame(samples[0]), tame(samples[channels - 1])};
  // Formats disagree on the order of surround channels, so all of them go to the middle.
  float sum = 0;
  for (int i = 0; i < channels; i++) sum += tame(samples[i]);
  sum /= sqrtf((float)channels);
  return (audio_frame){sum, sum};
}

int64_t decoder_read(audio_decoder *decoder, int64_t from, audio_frame *frames, int64_t count) {
  if (!decoder->file || (from != decoder->next && !decoder->codec->seek(decoder->stream, from))) return 0;
  float samples[PIECE * DECODER_CHANNEL_LIMIT];
  int channels = decoder->channels;
  int64_t done = 0;
  while (done < count) {
    int64_t got = decoder->codec->read(decoder, samples, count - done < PIECE ? count - done : PIECE);
    if (got <= 0) break;
    for (int64_t i = 0; i < got; i++) frames[done++] = to_stereo(samples + i * channels, channels);
  }
  decoder->next = from + done;
  return done;
}

void decoder_close(audio_decoder *decoder) {
  close_codec(decoder);
  if (decoder->file) PHYSFS_close(decoder->file);
  *decoder = (audio_decoder){0};
}
