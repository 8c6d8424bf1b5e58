// Files that other threads decode ahead of their use. Each subsystem has a call that starts one, and loading that file
// then takes the result, so prefetching changes nothing but how long a load takes.
#pragma once

#include "brasa/core.h"

/// Whether loading a file would not have to wait for another thread.
BRASA_API bool brasa_prefetch_is_ready(const char *path);

/// Forgets what has been decoded of a file, or was still to be.
BRASA_API void brasa_prefetch_drop(const char *path);
