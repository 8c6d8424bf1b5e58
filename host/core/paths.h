// Paths inside the game's folder.
#pragma once

#include "brasa/files.h"

typedef struct {
  char text[BRASA_PATH_LIMIT];
} game_path;

// Removes `.`, `..`, backslashes and doubled slashes. A path that leaves the game's folder is a failure.
brasa_status path_normalise(const char *path, game_path *normal);

// The normalised path of `relative` as the file at `base` means it: from that file's folder.
brasa_status path_beside(const char *base, const char *relative, game_path *normal);

// Finds the one file that `path` names, in any letter case, and gives its path as it is spelled on disk.
brasa_status path_resolve(const char *path, game_path *found);

// The same for a folder, except that one that is missing keeps its own spelling.
brasa_status path_resolve_folder(const char *path, game_path *found);
