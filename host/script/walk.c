#include "script/walk.h"

#include <lauxlib.h>
#include <stdbool.h>

enum { REGION_OF = 1, STACK, COUNT, REGION, HOLDERS, LISTED, OBJECT };

static bool is_object(int type) { return type >= LUA_TTABLE && type <= LUA_TTHREAD; }

// Pops a table, and puts it on the walk's stack unless it has been met. Returns the new count.
static int meet(lua_State *lua, int count) {
  lua_pushvalue(lua, -1);
  lua_rawget(lua, REGION_OF);
  if (lua_toboolean(lua, -1)) {
    lua_pop(lua, 2);
    return count;
  }
  lua_pop(lua, 1);
  lua_pushvalue(lua, -1);
  lua_pushvalue(lua, REGION);
  lua_rawset(lua, REGION_OF);
  lua_rawseti(lua, STACK, count + 1);
  return count + 1;
}

static void append_object(lua_State *lua, int list, int *length) {
  lua_pushvalue(lua, OBJECT);
  lua_rawseti(lua, list, ++*length);
}

static int walk(lua_State *lua) {
  lua_settop(lua, LISTED);
  luaL_checktype(lua, REGION_OF, LUA_TTABLE);
  luaL_checktype(lua, STACK, LUA_TTABLE);
  luaL_checktype(lua, HOLDERS, LUA_TTABLE);
  bool lists = lua_istable(lua, LISTED);
  int count = luaL_checkint(lua, COUNT), holders = (int)lua_objlen(lua, HOLDERS);
  int listed = lists ? (int)lua_objlen(lua, LISTED) : 0;
  for (; count > 0; lua_settop(lua, LISTED)) {
    bool holds = false;
    lua_rawgeti(lua, STACK, count--);
    luaL_checktype(lua, OBJECT, LUA_TTABLE);
    for (lua_pushnil(lua); lua_next(lua, OBJECT); holds |= is_object(lua_type(lua, -1))) {
      int type = lua_type(lua, -1);
      holds |= type != LUA_TTABLE && is_object(type);
      if (type == LUA_TTABLE)
        count = meet(lua, count);
      else
        lua_pop(lua, 1);
    }
    if (lua_getmetatable(lua, OBJECT)) count = meet(lua, count);
    if (holds) append_object(lua, HOLDERS, &holders);
    if (lists) append_object(lua, LISTED, &listed);
  }
  return 0;
}

int walk_open(lua_State *lua) {
  lua_pushcfunction(lua, walk);
  return 1;
}
