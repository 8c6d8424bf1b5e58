// The inner loop of the reloader's walk over Lua's heap. It is in C because that loop has to be quick, and LuaJIT's
// quick way over a table cannot be compiled safely; bindings/brasa/compiler.lua says why.
#pragma once

#include <lua.h>

// Opens brasa.native.walk, which is the function (region_of, roots, region). It walks all that the list `roots` leads
// to and `region_of` lacks, sets that to `region`, and files it in the region's lists as scripts/brasa/reload/heap.lua
// describes them. It lists coroutines but does not look inside them.
int walk_open(lua_State *lua);
