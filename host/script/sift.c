#include "script/sift.h"

#include <lauxlib.h>
#include <stdbool.h>

enum { FROM = 1, TO, VERDICTS, KEY, VALUE, VERDICT };

int sift(lua_State *lua) {
  luaL_checktype(lua, FROM, LUA_TTABLE);
  luaL_checktype(lua, TO, LUA_TTABLE);
  lua_settop(lua, KEY);
  bool remarkable = false;
  for (; lua_next(lua, FROM); lua_settop(lua, KEY)) {
    lua_pushvalue(lua, KEY);
    lua_gettable(lua, VERDICTS);
    if (!lua_toboolean(lua, VERDICT)) continue;
    if (!lua_isboolean(lua, VERDICT)) {
      remarkable = true;
      continue;
    }
    lua_pushvalue(lua, KEY);
    lua_pushvalue(lua, VALUE);
    lua_rawset(lua, TO);
  }
  lua_pushboolean(lua, remarkable);
  return 1;
}
