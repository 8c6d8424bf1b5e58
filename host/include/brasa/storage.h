// Files in the player's data folder. These take real paths, and a returned string lasts until the next call.
#pragma once

#include "brasa/core.h"

enum { BRASA_STORAGE_SIZE_LIMIT = 536870912 };

/// Makes the folder for the game with this id, and returns it with a trailing slash.
BRASA_API const char *brasa_storage_folder(const char *id);

/// Whether there may be something of this name: false only if the system says that there is not.
BRASA_API bool brasa_storage_exists(const char *folder, const char *name);

/// A file's contents.
BRASA_API const char *brasa_storage_read(const char *folder, const char *name, size_t *size);

/// The names in a folder, each followed by a zero byte.
BRASA_API const char *brasa_storage_list(const char *folder, size_t *size);

/// Puts `bytes` on the disk under another name, then renames the file `name`, if any, to `displaced`, and then gives
/// the new file its name. So whenever the process or the machine stops, no file that was whole has been harmed.
BRASA_API brasa_status brasa_storage_replace(const char *folder, const char *name, const char *displaced,
                                             const char *bytes, size_t bytes_size);

/// Renames a file, or removes it if `to` is empty. It need not exist.
BRASA_API brasa_status brasa_storage_move(const char *folder, const char *name, const char *to);

/// The CRC-32 of all of `bytes` but the last `skipped`.
BRASA_API uint32_t brasa_storage_checksum(const char *bytes, size_t bytes_size, uint32_t skipped);
