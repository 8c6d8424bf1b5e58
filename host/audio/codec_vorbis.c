#define OV_EXCLUDE_STATIC_CALLBACKS
#include <stdlib.h>
#include <vorbis/vorbisfile.h>

#include "audio/codec.h"

static size_t file_read(void *bytes, size_t size, size_t count, void *file) {
  return (size_t)codec_file_read(bytes, (int64_t)(size * count), file) / size;
}

static int file_seek(void *file, ogg_int64_t offset, int whence) {
  return codec_file_seek(offset, whence, file) < 0 ? -1 : 0;
}

static long file_tell(void *file) { return PHYSFS_tell(file); }

static bool open_stream(audio_decoder *decoder) {
  ov_callbacks io = {.read_func = file_read, .seek_func = file_seek, .tell_func = file_tell};
  OggVorbis_File *stream = decoder->stream = malloc(sizeof *stream);
  if (!stream || ov_open_callbacks(decoder->file, stream, NULL, 0, io) != 0) {
    free(stream);
    return false;
  }
  decoder->rate = (int)ov_info(stream, 0)->rate;
  decoder->channels = ov_info(stream, 0)->channels;
  for (int part = 1; part < ov_streams(stream); part++) {
    const vorbis_info *info = ov_info(stream, part);
    decoder->is_uneven |= info->rate != decoder->rate || info->channels != decoder->channels;
  }
  // libvorbisfile 1.3.7 can open a file of short parts at the start of the second.
  if (ov_pcm_tell(stream) != 0) ov_pcm_seek(stream, 0);
  return true;
}

static int64_t length(void *stream) { return ov_pcm_total(stream, -1); }

static bool seek(void *stream, int64_t frame) { return ov_pcm_seek(stream, frame) == 0; }

static int64_t read_samples(audio_decoder *decoder, float *samples, int64_t frames) {
  float **planes;
  long got;
  do {
    got = ov_read_float(decoder->stream, &planes, (int)frames, NULL);
  } while (got == OV_HOLE);
  if (got < 0) decoder->damage = "a part of it cannot be decoded";
  for (long i = 0; i < got; i++)
    for (int channel = 0; channel < decoder->channels; channel++) *samples++ = planes[channel][i];
  return got;
}

static void close_stream(void *stream) {
  ov_clear(stream);
  free(stream);
}

const audio_codec CODEC_VORBIS = {open_stream, length, seek, read_samples, close_stream};
