#pragma once

#include "brasa/core.h"

// Writes at most `room` bytes, and gives their number.
brasa_status decode_base64(const char *from, const char *to, uint8_t *bytes, size_t room, size_t *size);
