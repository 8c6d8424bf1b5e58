// The game's files. A path is relative to the game's folder and cannot leave it. It may use `.`, `..` and backslashes,
// and its letter case may differ from the file's. A returned string lasts until the next call into this header.
#pragma once

#include "brasa/core.h"

enum { BRASA_PATH_LIMIT = 1024, BRASA_FILE_SIZE_LIMIT = 536870912 };

/// Makes a real folder, or a zip archive, the game's folder.
BRASA_API brasa_status brasa_files_mount(const char *folder);

/// Whether the file at a real path is a zip archive, or ends in one.
BRASA_API bool brasa_files_is_archive(const char *real_path);

/// The real, absolute path of the game's folder, unless there is none or it is an archive.
BRASA_API BRASA_OPTIONAL const char *brasa_files_root(void);

/// The real folder that holds the running binary, with a trailing slash.
BRASA_API const char *brasa_files_binary_folder(void);

/// The path of a file as it is spelled on disk, or nothing, with the reason in brasa_core_error.
BRASA_API BRASA_OPTIONAL const char *brasa_files_resolve(const char *path);

/// The contents of a file, by its path as it is spelled on disk.
BRASA_API const char *brasa_files_read(const char *path, size_t *size);

/// The names in a folder, each followed by a zero byte, and by a slash before that if it is a folder.
BRASA_API const char *brasa_files_list(const char *folder, size_t *size);
