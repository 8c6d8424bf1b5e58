// The inner loop of the reloader's walk over Lua's heap. It is in C because that loop has to be quick, and LuaJIT's
// quick way over a table cannot be compiled safely; bindings/brasa/compiler.lua says why.
#pragma once

#include <lua.h>
#include <stdbool.h>

// Opens brasa.native.walk, which has three functions.
//
// walk(region_of, marks, roots, region) walks all that the list `roots` leads to and that is neither marked nor in
// `region_of`, and files it in the region's lists as scripts/brasa/reload/heap.lua describes them. If the region has
// the list `kept`, each object is marked and appended to that, so that its address is not used again; otherwise
// `region_of` is set for it. Those in `region_of` may get a mark too. It lists coroutines but does not look into their
// frames.
//
// is_marked(value, marks) tells whether a value has been marked.
//
// swap_body(thread, swaps) gives a coroutine that has never been resumed the function that `swaps` has for its own.
int walk_open(lua_State *lua);

// Whether the value at `place` on the stack has been marked in the table at `marks`.
bool walk_is_marked(lua_State *lua, int marks, int place);
