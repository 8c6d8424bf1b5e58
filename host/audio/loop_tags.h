// The loop points that a sound file names: LOOPSTART with LOOPEND or LOOPLENGTH in the comments of an OGG or FLAC
// file, or a WAV file's sampler loop.
#pragma once

#include "audio/decoder.h"

// Sets `from` and `to`, in frames, if the file has them. They may lie outside the sound.
void loop_tags_read(audio_decoder *decoder, double *from, double *to);

// The same from the comments alone, of a file with `rate` frames a second. The file's position is left as it was.
void loop_tags_read_comments(PHYSFS_File *file, int rate, double *from, double *to);
