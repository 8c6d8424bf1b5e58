// Counts of what the host holds, by which a long run shows that it leaves nothing behind.
#pragma once

#include "brasa/core.h"

/// How many handles are valid, of every sort together.
BRASA_API int32_t brasa_census_handles(void);

/// How many textures exist, atlas pages included.
BRASA_API int32_t brasa_census_textures(void);
