// brasa as a library, for a program that adds C functions of its own. Build it with `pkg-config --cflags --libs brasa`.
#pragma once

#include "brasa/core.h"

struct lua_State;

/// Does what the `brasa` command does with these arguments, and returns its exit code. `prepare`, unless it is NULL,
/// gets the Lua state before any script runs.
BRASA_API int brasa_main(int argument_count, char **arguments, void (*prepare)(struct lua_State *lua));

/// Lets `require` find the engine's modules in a LuaJIT state that the caller made, as `require("libbrasa")` does.
BRASA_API int luaopen_libbrasa(struct lua_State *lua);
