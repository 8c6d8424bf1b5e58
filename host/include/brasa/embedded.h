// Files that are built into the binary: the engine's scripts (brasa/), its assets, and its fonts (fonts/).
#pragma once

#include "brasa/core.h"

/// The contents of an embedded file, which are followed by a zero byte, or nothing if there is no such file.
BRASA_API BRASA_OPTIONAL const char *brasa_embedded_read(const char *name, size_t *size);

/// The name of the embedded file at `index`, counted from 0 in byte order of the names, or nothing past the end.
BRASA_API BRASA_OPTIONAL const char *brasa_embedded_name(int32_t index);
