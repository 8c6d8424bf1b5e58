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

// libvorbis 1.3.7 refuses broken codebooks once, and divides by zero when it is asked again, as a seek can do unseen.
static const char *flaw_in(vorbis_info *part, const vorbis_info *first) {
  vorbis_dsp_state trial;
  if (vorbis_synthesis_init(&trial, part) != 0) return "it is damaged (its codebooks are broken)";
  vorbis_dsp_clear(&trial);
  bool is_even = part->rate == first->rate && part->channels == first->channels;
  return is_even ? NULL : "it joins parts that differ in their rate or channels";
}

static bool open_stream(audio_decoder *decoder) {
  ov_callbacks io = {.read_func = file_read, .seek_func = file_seek, .tell_func = file_tell};
  OggVorbis_File *stream = decoder->stream = malloc(sizeof *stream);
  if (!stream || ov_open_callbacks(decoder->file, stream, NULL, 0, io) != 0) {
    free(stream);
    return false;
  }
  decoder->rate = (int)ov_info(stream, 0)->rate;
  decoder->channels = ov_info(stream, 0)->channels;
  for (int part = 0; part < ov_streams(stream) && !decoder->damage; part++)
    decoder->damage = flaw_in(ov_info(stream, part), ov_info(stream, 0));
  // libvorbisfile 1.3.7 can open a file of short parts at the start of the second.
  if (!decoder->damage && ov_pcm_tell(stream) != 0) ov_pcm_seek(stream, 0);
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
