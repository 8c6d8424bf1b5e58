// The guard turns an endless loop, even a compiled one, into a Lua error. It needs Lua's own API, so it is the one
// module written by hand: bindings/brasa/guard.lua is its face.
#pragma once

#include <lua.h>

// Lets `require` find brasa.native.guard.
void guard_offer(lua_State *lua);

// Starts the count of seconds again, and stops raising.
void guard_begin_frame(void);

void guard_close(void);
