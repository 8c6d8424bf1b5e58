// Reads a sound file of any supported format as stereo frames, a piece at a time. It is used on the mixer's thread too,
// so it reports through its results and keeps no message.
#pragma once

#include <physfs.h>
#include <sndfile.h>

#include "brasa/audio.h"

enum { DECODER_RATE_LIMIT = 384000, DECODER_CHANNEL_LIMIT = 8 };

typedef struct {
  float left, right;
} audio_frame;

// Zeroed, it is closed.
typedef struct {
  PHYSFS_File *file;
  SNDFILE *codec;
  SF_INFO info;
  int64_t next; // the frame that a read would give without seeking
} audio_decoder;

// Opens a game's file by its path as spelled on disk. Returns NULL, or why it cannot.
const char *decoder_open(audio_decoder *decoder, const char *path);

// Reads up to `count` frames, starting at the frame `from`, and returns how many there were.
int64_t decoder_read(audio_decoder *decoder, int64_t from, audio_frame *frames, int64_t count);

void decoder_close(audio_decoder *decoder);
