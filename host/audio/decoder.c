#include "audio/decoder.h"

#include <math.h>

#include "core/mount.h"
#include "core/numbers.h"

enum { READ_BUFFER = 32768, PIECE = 512 };

static sf_count_t file_length(void *file) { return PHYSFS_fileLength(file); }

static sf_count_t file_tell(void *file) { return PHYSFS_tell(file); }

static sf_count_t file_seek(sf_count_t offset, int whence, void *file) {
  sf_count_t base = whence == SEEK_CUR ? file_tell(file) : whence == SEEK_END ? file_length(file) : 0, place;
  if (__builtin_add_overflow(base, offset, &place) || place < 0) return -1;
  return PHYSFS_seek(file, (PHYSFS_uint64)place) ? place : -1;
}

static sf_count_t file_read(void *bytes, sf_count_t count, void *file) {
  sf_count_t got = PHYSFS_readBytes(file, bytes, (PHYSFS_uint64)count);
  return got > 0 ? got : 0;
}

static const char *open_codec(audio_decoder *decoder) {
  SF_VIRTUAL_IO io = {.get_filelen = file_length, .seek = file_seek, .read = file_read, .tell = file_tell};
  PHYSFS_setBuffer(decoder->file, READ_BUFFER);
  decoder->codec = sf_open_virtual(&io, SFM_READ, &decoder->info, decoder->file);
  if (!decoder->codec) return "it is damaged, or not a WAV, OGG, MP3 or FLAC file";
  if (decoder->info.channels > DECODER_CHANNEL_LIMIT) return "it has more than 8 channels";
  if (decoder->info.samplerate > DECODER_RATE_LIMIT) return "it has more than 384,000 samples a second";
  return NULL;
}

const char *decoder_open(audio_decoder *decoder, const char *path) {
  *decoder = (audio_decoder){.file = mount_open(path)};
  const char *problem = decoder->file ? open_codec(decoder) : mount_failure();
  if (problem) decoder_close(decoder);
  return problem;
}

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
  if (!decoder->codec || (from != decoder->next && sf_seek(decoder->codec, from, SEEK_SET) < 0)) return 0;
  float samples[PIECE * DECODER_CHANNEL_LIMIT];
  int channels = decoder->info.channels;
  int64_t done = 0;
  while (done < count) {
    int64_t got = sf_readf_float(decoder->codec, samples, count - done < PIECE ? count - done : PIECE);
    if (got <= 0) break;
    for (int64_t i = 0; i < got; i++) frames[done++] = to_stereo(samples + i * channels, channels);
  }
  decoder->next = from + done;
  return done;
}

void decoder_close(audio_decoder *decoder) {
  if (decoder->codec) sf_close(decoder->codec);
  if (decoder->file) PHYSFS_close(decoder->file);
  *decoder = (audio_decoder){0};
}
