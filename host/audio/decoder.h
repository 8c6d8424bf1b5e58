// Reads a sound file of any supported format as stereo frames, a piece at a time. It is used on the mixer's thread too,
// so it reports through its results and keeps no message.
#pragma once

#include <physfs.h>

#include "brasa/audio.h"

enum { DECODER_RATE_LIMIT = 384000, DECODER_CHANNEL_LIMIT = 8 };

typedef struct {
  float left, right;
} audio_frame;

typedef struct audio_codec audio_codec;

// Zeroed, it is closed.
typedef struct {
  PHYSFS_File *file;
  const audio_codec *codec;
  void *stream; // the codec's own
  int rate, channels;
  double loop_from, loop_to; // the frames of a sampler chunk, or 0
  bool is_mp3;               // as libsndfile sees it
  bool trusts_header;        // for its length, which is then too great in a file that was cut short
  int64_t next;              // the frame that a read would give without seeking
  const char *damage;        // what forbids reading, or ended a read before the end of the file
} audio_decoder;

// Opens a game's file by its path as spelled on disk. Returns NULL, or why it cannot.
const char *decoder_open(audio_decoder *decoder, const char *path);

// The number of frames. Call it before reading. An MP3 is read through, without being decoded.
int64_t decoder_length(audio_decoder *decoder);

// Reads up to `count` frames, starting at the frame `from`, and returns how many there were.
int64_t decoder_read(audio_decoder *decoder, int64_t from, audio_frame *frames, int64_t count);

void decoder_close(audio_decoder *decoder);

// Leaves the file just after these four bytes, if it starts with them.
bool decoder_file_starts_with(PHYSFS_File *file, const char magic[4]);
