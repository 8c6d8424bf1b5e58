// A copy of the contents of Lua's tables and of what its functions capture, for reloading and rewinding. It is kept
// outside Lua's heap, which then holds one reference for each object, so that copies do not slow the collector.
#pragma once

#include <lua.h>

// Opens brasa.native.copy, which scripts/brasa/reload/checkpoint.lua describes.
int copy_open(lua_State *lua);
