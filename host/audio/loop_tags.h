// The loop points in the comments of an OGG or FLAC file: LOOPSTART with LOOPEND or LOOPLENGTH.
#pragma once

#include <physfs.h>

// Sets `from` and `to`, in frames at this `rate`, if the file has them. They may lie outside the sound. The file's
// position is left as it was.
void loop_tags_read(PHYSFS_File *file, int rate, double *from, double *to);
