#include "audio/decoder.h"

#include <math.h>
#include <string.h>

#include "core/mount.h"
#include "core/numbers.h"

enum { READ_BUFFER = 32768, PIECE = 512 };

// A frame of MP3 may begin 511 bytes back, in earlier ones. This many are decoded before the one that a seek leads to.
enum { MP3_RUN_UP = 16 };

enum { MP3_FLAGS = MPG123_QUIET | MPG123_FORCE_FLOAT | MPG123_NO_PEEK_END | MPG123_FORCE_SEEKABLE };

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

static mpg123_ssize_t mp3_read(void *file, void *bytes, size_t count) {
  return file_read(bytes, (sf_count_t)count, file);
}

static off_t mp3_seek(void *file, off_t offset, int whence) { return file_seek(offset, whence, file); }

// MP3 has no signature, and libsndfile knows one only if no padding or broken frame comes first.
static bool is_mp3(const audio_decoder *decoder, const char *path) {
  const char *ending = strrchr(path, '.');
  int encoding = decoder->info.format & SF_FORMAT_SUBMASK;
  if (!decoder->codec) return ending && PHYSFS_utf8stricmp(ending, ".mp3") == 0;
  return encoding >= SF_FORMAT_MPEG_LAYER_I && encoding <= SF_FORMAT_MPEG_LAYER_III;
}

// When an MP3 does not state its length, libmpg123 guesses one from the file's size, and libsndfile stops there. So
// libmpg123 is used directly, and learns the size only once it has been asked for the length.
static bool open_mp3(audio_decoder *decoder) {
  long rate;
  int channels;
  mpg123_handle *mp3 = decoder->mp3 = mpg123_new(NULL, NULL);
  if (!mp3 || !PHYSFS_seek(decoder->file, 0) || mpg123_param(mp3, MPG123_ADD_FLAGS, MP3_FLAGS, 0) ||
      mpg123_param(mp3, MPG123_PREFRAMES, MP3_RUN_UP, 0) ||
      mpg123_replace_reader_handle(mp3, mp3_read, mp3_seek, NULL) || mpg123_open_handle(mp3, decoder->file) ||
      mpg123_getformat(mp3, &rate, &channels, NULL))
    return false;
  decoder->info = (SF_INFO){.frames = mpg123_length(mp3), .samplerate = (int)rate, .channels = channels};
  // Later frames may have another rate or other channels, and are converted.
  return !mpg123_format_none(mp3) && !mpg123_format(mp3, rate, channels, MPG123_ENC_FLOAT_32) &&
         !mpg123_set_filesize(mp3, file_length(decoder->file));
}

static const char *open_codec(audio_decoder *decoder, const char *path) {
  SF_VIRTUAL_IO io = {.get_filelen = file_length, .seek = file_seek, .read = file_read, .tell = file_tell};
  PHYSFS_setBuffer(decoder->file, READ_BUFFER);
  decoder->codec = sf_open_virtual(&io, SFM_READ, &decoder->info, decoder->file);
  if (is_mp3(decoder, path) ? !open_mp3(decoder) : !decoder->codec)
    return "it is damaged, or not a WAV, OGG, MP3 or FLAC file";
  if (decoder->info.channels > DECODER_CHANNEL_LIMIT) return "it has more than 8 channels";
  if (decoder->info.samplerate > DECODER_RATE_LIMIT) return "it has more than 384,000 samples a second";
  return NULL;
}

const char *decoder_open(audio_decoder *decoder, const char *path) {
  *decoder = (audio_decoder){.file = mount_open(path)};
  const char *problem = decoder->file ? open_codec(decoder, path) : mount_failure();
  if (problem) decoder_close(decoder);
  return problem;
}

int64_t decoder_length(audio_decoder *decoder) {
  if (decoder->mp3 && decoder->info.frames <= 0 && mpg123_scan(decoder->mp3) == MPG123_OK)
    decoder->info.frames = mpg123_length(decoder->mp3);
  return decoder->info.frames;
}

static bool seek(audio_decoder *decoder, int64_t frame) {
  return (decoder->mp3 ? mpg123_seek(decoder->mp3, frame, SEEK_SET) : sf_seek(decoder->codec, frame, SEEK_SET)) >= 0;
}

static int64_t read_samples(audio_decoder *decoder, float *samples, int64_t frames) {
  if (decoder->mp3) {
    size_t frame_size = (size_t)decoder->info.channels * sizeof *samples, size = 0;
    if (mpg123_read(decoder->mp3, samples, (size_t)frames * frame_size, &size) == MPG123_ERR)
      decoder->damage = mpg123_strerror(decoder->mp3);
    return (int64_t)(size / frame_size);
  }
  int64_t got = sf_readf_float(decoder->codec, samples, frames);
  decoder->damage = sf_error(decoder->codec) ? sf_strerror(decoder->codec) : NULL;
  return got;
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
  if (!decoder->file || (from != decoder->next && !seek(decoder, from))) return 0;
  float samples[PIECE * DECODER_CHANNEL_LIMIT];
  int channels = decoder->info.channels;
  int64_t done = 0;
  while (done < count) {
    int64_t got = read_samples(decoder, samples, count - done < PIECE ? count - done : PIECE);
    if (got <= 0) break;
    for (int64_t i = 0; i < got; i++) frames[done++] = to_stereo(samples + i * channels, channels);
  }
  decoder->next = from + done;
  return done;
}

void decoder_close(audio_decoder *decoder) {
  mpg123_delete(decoder->mp3);
  if (decoder->codec) sf_close(decoder->codec);
  if (decoder->file) PHYSFS_close(decoder->file);
  *decoder = (audio_decoder){0};
}
