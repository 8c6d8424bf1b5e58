// The inner loop of the reloader's walk over Lua's heap. It is in C because that loop has to be quick, and LuaJIT's
// quick way over a table cannot be compiled safely; bindings/brasa/compiler.lua says why.
#pragma once

#include <lua.h>

// Opens brasa.native.walk, which is the function (region_of, stack, count, region, holders, [listed]). It walks the
// first `count` tables of `stack`, and all that they lead to through values and metatables and that `region_of` lacks,
// setting that to `region`. Each is appended to `listed`, and to `holders` if it has a function, coroutine or userdata
// as a value, or one of those or a table as a key.
int walk_open(lua_State *lua);
