// The libraries that decode for audio/decoder.h, behind one set of calls.
#pragma once

#include "audio/decoder.h"

struct audio_codec {
  // Reads from the file's start, and fills in the decoder. Without success, it leaves nothing to close.
  bool (*open)(audio_decoder *decoder);
  int64_t (*length)(void *stream);
  bool (*seek)(void *stream, int64_t frame);
  // Gives up to `frames` frames of interleaved samples.
  int64_t (*read)(audio_decoder *decoder, float *samples, int64_t frames);
  void (*close)(void *stream);
};

// libsndfile reads the other two formats as well, but stops after the first of several files that were joined, and
// where it guessed that an MP3 would end.
extern const audio_codec CODEC_SNDFILE, CODEC_MP3, CODEC_VORBIS;

// The C library's manner of reading, over a PHYSFS_File. A seek gives the new place or -1.
int64_t codec_file_read(void *bytes, int64_t count, void *file);
int64_t codec_file_seek(int64_t offset, int whence, void *file);
