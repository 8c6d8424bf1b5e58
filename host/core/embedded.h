// The table of embedded files, which the build writes, sorted by name.
#pragma once

#include "brasa/embedded.h"

typedef struct {
  const char *name, *start, *end;
} embedded_file;

extern const embedded_file embedded_files[];
extern const int32_t embedded_file_count;
