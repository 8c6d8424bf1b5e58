// Lua's memory. Small blocks of one size lie side by side, with no headers and on huge pages, so a game's tables and
// strings are quicker to make, to visit and to collect than with LuaJIT's own allocator.
#pragma once

#include <lua.h>

// Makes a state whose memory this is. NULL is a failure.
lua_State *heap_new_state(void);
