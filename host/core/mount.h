// The mounted game, as PhysicsFS serves it. Paths here are normalised and spelled exactly.
#pragma once

#include <physfs.h>

#include "core/paths.h"

bool mount_exists(void);

// What lies at a path: PHYSFS_FILETYPE_OTHER if nothing does.
PHYSFS_FileType mount_type(const char *path);

// The names in a folder, for PHYSFS_freeList, or NULL.
char **mount_list(const char *folder);

// Opens a file. Returns NULL after a failure, whose cause mount_failure gives.
PHYSFS_File *mount_open(const char *path);

const char *mount_failure(void);
