// The guard turns an endless loop, even a compiled one, into a Lua error. It needs Lua's own API, so it is bound by
// hand: bindings/brasa/guard.lua is its face.
#pragma once

#include <lua.h>

// Opens brasa.native.guard, on the main coroutine.
int guard_open(lua_State *lua);

// Starts the count of seconds again, and stops raising.
void guard_begin_frame(void);

void guard_close(void);
