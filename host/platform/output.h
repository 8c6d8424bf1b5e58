// Writing a whole file from C.
#pragma once

#include "brasa/output.h"

// Makes or replaces a file. After a failure, no part of it is left.
brasa_status output_write(const char *real_path, const void *bytes, size_t size);
