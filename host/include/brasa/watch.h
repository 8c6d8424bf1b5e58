// Tells which of the files that a game has used were saved. A file is watched by its path, so it may be replaced,
// linked or missing, and so may the folders that lead to it. Watching ends with the game.
#pragma once

#include "brasa/core.h"

/// Watches one of the game's files, which need not exist yet. Watching a file twice changes nothing.
BRASA_API void brasa_watch_file(const char *path);

/// Watches a file by its real, absolute path.
BRASA_API void brasa_watch_real_file(const char *path);

/// Takes the system's news, and returns whether a saved file or a problem waits to be read. With no news it is one
/// system call. With some, it waits until the files have been left alone for 3 ms, so that those saved together come
/// together.
BRASA_API bool brasa_watch_poll(void);

/// The path of a file that was saved and closed, as it was given, or nothing once all have been read.
BRASA_API BRASA_OPTIONAL const char *brasa_watch_next(void);

/// Why some file cannot be watched, once, or nothing.
BRASA_API BRASA_OPTIONAL const char *brasa_watch_problem(void);
