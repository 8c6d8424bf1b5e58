// A game in a zip archive, which may follow other bytes, as it does in a packed executable.
#pragma once

#include "core/paths.h"

// Checks every file against its checksum, which PhysicsFS does not, and gives the folder that holds main.lua: none, or
// the one that was zipped.
brasa_status archive_check(const char *real_path, game_path *folder);
