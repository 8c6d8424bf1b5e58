// What every header of the API shares. The headers in this folder are the only statement of the API: the generator in
// bindings/generator turns NAME.h into the Lua module brasa.host.NAME, by the rules in docs/bindings.md.
//
// No function raises an error or calls Lua. One that fails returns 0 (as a status, a handle or a pointer) and keeps a
// message for brasa_core_error.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define BRASA_API __attribute__((visibility("default")))

// Follows a parameter or an option that Lua may leave out. `value` is a Lua expression.
#define BRASA_DEFAULT(value)

// Precedes a returned handle or string for which 0 means "none", not failure. Lua gets nil.
#define BRASA_OPTIONAL

// Declares a 32-bit handle with a generation. 0 is never a valid handle.
#define BRASA_HANDLE(name) typedef uint32_t name

// BRASA_OK, or 0 after a failure.
typedef int32_t brasa_status;
enum { BRASA_OK = 1 };

// 0xAABBGGRR with straight alpha. Lua passes a CSS hex string or { r, g, b, [a] }.
typedef uint32_t brasa_color;

/// The message of the last failure.
BRASA_API const char *brasa_core_error(void);

/// The engine's version, such as "1.2.3".
BRASA_API const char *brasa_core_version(void);

/// Frees everything that the running game made in the host. Its handles become stale.
BRASA_API void brasa_core_end_game(void);
