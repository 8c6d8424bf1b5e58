#include "audio/codec.h"

#include <stdio.h>

int64_t codec_file_read(void *bytes, int64_t count, void *file) {
  int64_t got = PHYSFS_readBytes(file, bytes, (PHYSFS_uint64)count);
  return got > 0 ? got : 0;
}

int64_t codec_file_seek(int64_t offset, int whence, void *file) {
  int64_t base = whence == SEEK_CUR ? PHYSFS_tell(file) : whence == SEEK_END ? PHYSFS_fileLength(file) : 0, place;
  if (__builtin_add_overflow(base, offset, &place) || place < 0) return -1;
  return PHYSFS_seek(file, (PHYSFS_uint64)place) ? place : -1;
}
