// Making files at real paths, for the commands that write a game or a picture. None leaves a partial file.
#pragma once

#include "brasa/core.h"

/// Whether there is anything at a real path.
BRASA_API bool brasa_output_exists(const char *real_path);

/// Makes a file, and the folders that lead to it. It is a failure if it exists.
BRASA_API brasa_status brasa_output_create(const char *real_path, const char *bytes, size_t bytes_size,
                                           bool executable BRASA_DEFAULT(false));

/// Removes a file, or a folder with all that it holds.
BRASA_API brasa_status brasa_output_remove(const char *real_path);

/// The real path of the running binary.
BRASA_API const char *brasa_output_binary(void);

/// Text that the binary holds exactly once. It ends in "0", which packing changes to "1" in its copy.
BRASA_API const char *brasa_output_mark(void);

/// The real path of the shared library at `index`, from 0, among those that this process has loaded, or nothing.
BRASA_API BRASA_OPTIONAL const char *brasa_output_library(int32_t index);

/// Starts a zip archive after the bytes of the file at a real path, which must exist.
BRASA_API brasa_status brasa_output_open_archive(const char *real_path);

/// Adds a file to the archive.
BRASA_API brasa_status brasa_output_add_to_archive(const char *name, const char *bytes, size_t bytes_size,
                                                   bool compress);

/// Completes the archive, if one is open.
BRASA_API brasa_status brasa_output_close_archive(void);
