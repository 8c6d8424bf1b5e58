// The Lua state in which the framework and the game run.
#pragma once

#include "brasa.h"

// Starts LuaJIT, with the command line in the global `arg` and the embedded scripts within reach of `require`.
bool script_open(int argument_count, char **arguments, void (*prepare)(struct lua_State *lua));

// Calls the function `name` of the module brasa.app. Returns false to go on, or true with the process's exit code.
bool script_call_app(const char *name, int *exit_code);

void script_close(void);
