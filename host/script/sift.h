// Copying some of a table's entries in one call. In Lua each step of the loop would leave compiled code.
#pragma once

#include <lua.h>

// `sift(from, to, verdicts)` sets in `to`, raw, each entry of `from` for which `verdicts[key]` is true. It returns
// whether any key's verdict was neither true nor false.
int sift(lua_State *lua);
