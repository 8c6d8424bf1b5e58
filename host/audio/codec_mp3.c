#include <mpg123.h>
#include <stdio.h>

#include "audio/codec.h"

// A frame of MP3 may begin 511 bytes back, in earlier ones. This many are decoded before the one that a seek leads to.
enum { RUN_UP = 16 };

static mpg123_ssize_t file_read(void *file, void *bytes, size_t count) {
  return codec_file_read(bytes, (int64_t)count, file);
}

static off_t file_seek(void *file, off_t offset, int whence) { return codec_file_seek(offset, whence, file); }

static bool start(audio_decoder *decoder, mpg123_handle *mp3) {
  long rate;
  if (mpg123_param(mp3, MPG123_ADD_FLAGS, MPG123_QUIET | MPG123_FORCE_FLOAT, 0) ||
      mpg123_param(mp3, MPG123_PREFRAMES, RUN_UP, 0) || mpg123_replace_reader_handle(mp3, file_read, file_seek, NULL) ||
      mpg123_open_handle(mp3, decoder->file) || mpg123_getformat(mp3, &rate, &decoder->channels, NULL))
    return false;
  decoder->rate = (int)rate;
  // Later frames may have another rate or other channels, and are converted.
  return !mpg123_format_none(mp3) && !mpg123_format(mp3, rate, decoder->channels, MPG123_ENC_FLOAT_32);
}

static bool open_stream(audio_decoder *decoder) {
  decoder->stream = mpg123_new(NULL, NULL);
  if (decoder->stream && start(decoder, decoder->stream)) return true;
  mpg123_delete(decoder->stream);
  return false;
}

// A header, where there is one, is wrong once the file has been cut or joined to another. So the frames are counted.
static int64_t length(void *stream) { return mpg123_scan(stream) == MPG123_OK ? mpg123_length(stream) : 0; }

static bool seek(void *stream, int64_t frame) { return mpg123_seek(stream, frame, SEEK_SET) >= 0; }

static int64_t read_samples(audio_decoder *decoder, float *samples, int64_t frames) {
  size_t frame_size = (size_t)decoder->channels * sizeof *samples, size = 0;
  if (mpg123_read(decoder->stream, samples, (size_t)frames * frame_size, &size) == MPG123_ERR)
    decoder->damage = mpg123_strerror(decoder->stream);
  return (int64_t)(size / frame_size);
}

static void close_stream(void *stream) { mpg123_delete(stream); }

const audio_codec CODEC_MP3 = {open_stream, length, seek, read_samples, close_stream};
