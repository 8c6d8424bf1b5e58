// The inner loop of the reloader's walk over Lua's heap. It is in C because that loop has to be quick, and LuaJIT's
// quick way over a table cannot be compiled safely; bindings/brasa/compiler.lua says why.
#pragma once

#include <lua.h>

// Opens brasa.native.walk, which has two functions.
//
// walk(region_of, marks, roots, region) walks all that the list `roots` leads to and that is neither marked nor in
// `region_of`, and files it in the region's lists as scripts/brasa/reload/heap.lua describes them. If the region has
// the list `kept`, each object is marked and appended to that, so that its address is not used again; otherwise
// `region_of` is set for it. It lists coroutines but does not look inside them.
//
// is_marked(value, marks) tells whether a value has been marked.
int walk_open(lua_State *lua);
