// Reading the game's files from C.
#pragma once

#include "core/paths.h"

// A file's contents followed by a zero byte, for the caller to free. Returns NULL after a failure that names the file.
char *files_load(const char *path, size_t *size);
