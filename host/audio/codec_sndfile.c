#include <sndfile.h>

#include "audio/codec.h"

static sf_count_t file_length(void *file) { return PHYSFS_fileLength(file); }

static sf_count_t file_tell(void *file) { return PHYSFS_tell(file); }

static bool open_stream(audio_decoder *decoder) {
  SF_VIRTUAL_IO io = {.get_filelen = file_length, .seek = codec_file_seek, .read = codec_file_read, .tell = file_tell};
  SF_INFO info = {0};
  SF_INSTRUMENT sampler;
  SNDFILE *stream = decoder->stream = sf_open_virtual(&io, SFM_READ, &info, decoder->file);
  if (!stream) return false;
  int encoding = info.format & SF_FORMAT_SUBMASK;
  decoder->rate = info.samplerate;
  decoder->channels = info.channels;
  decoder->is_mp3 = encoding >= SF_FORMAT_MPEG_LAYER_I && encoding <= SF_FORMAT_MPEG_LAYER_III;
  decoder->trusts_header = (info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_FLAC;
  if (sf_command(stream, SFC_GET_INSTRUMENT, &sampler, sizeof sampler) && sampler.loop_count > 0) {
    decoder->loop_from = sampler.loops[0].start;
    decoder->loop_to = sampler.loops[0].end;
  }
  return true;
}

static int64_t length(void *stream) {
  SF_INFO info = {0};
  sf_command(stream, SFC_GET_CURRENT_SF_INFO, &info, sizeof info);
  return info.frames;
}

static bool seek(void *stream, int64_t frame) { return sf_seek(stream, frame, SEEK_SET) >= 0; }

static int64_t read_samples(audio_decoder *decoder, float *samples, int64_t frames) {
  int64_t got = sf_readf_float(decoder->stream, samples, frames);
  decoder->damage = sf_error(decoder->stream) ? sf_strerror(decoder->stream) : NULL;
  return got;
}

static void close_stream(void *stream) { sf_close(stream); }

const audio_codec CODEC_SNDFILE = {open_stream, length, seek, read_samples, close_stream};
