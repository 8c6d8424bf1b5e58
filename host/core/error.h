// Failures: the message that brasa_core_error returns.
#pragma once

#include "brasa/core.h"

__attribute__((format(printf, 1, 2), cold)) void error_set(const char *format, ...);

// Keeps a message and gives 0, the failing status or handle: `return fail("%s is empty", path);`. An argument may be
// brasa_core_error() itself, to put a file's name before a cause.
#define fail(...) (error_set(__VA_ARGS__), 0)
