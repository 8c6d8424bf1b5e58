#include "script/walk.h"

#include <lauxlib.h>
#include <stdbool.h>

// Places on Lua's stack.
enum { REGION_OF = 1, ROOTS, REGION, TABLES, HOLDERS, FUNCTIONS, CLOSURES, THREADS, WAITING, OBJECT };

typedef struct {
  lua_State *lua;
  int waiting;
  bool lists_all;
} walker;

// Pops a value, which then waits its turn if it is an object that has not been met. Returns whether it is a function.
static bool meet(walker *walk) {
  lua_State *lua = walk->lua;
  int type = lua_type(lua, -1), top = lua_gettop(lua);
  if (type >= LUA_TTABLE && type <= LUA_TTHREAD) {
    lua_pushvalue(lua, top);
    lua_rawget(lua, REGION_OF);
    if (!lua_toboolean(lua, -1)) {
      lua_pushvalue(lua, top);
      lua_pushvalue(lua, REGION);
      lua_rawset(lua, REGION_OF);
      lua_pushvalue(lua, top);
      lua_rawseti(lua, WAITING, ++walk->waiting);
    }
  }
  lua_settop(lua, top - 1);
  return type == LUA_TFUNCTION;
}

static void list_object(lua_State *lua, int list) {
  lua_pushvalue(lua, OBJECT);
  lua_rawseti(lua, list, (int)lua_objlen(lua, list) + 1);
}

static void walk_table(walker *walk) {
  lua_State *lua = walk->lua;
  bool holds = false;
  for (lua_pushnil(lua); lua_next(lua, OBJECT);) {
    if (lua_type(lua, -1) < LUA_TTABLE)
      lua_pop(lua, 1);
    else
      holds |= meet(walk);
    if (lua_type(lua, -1) < LUA_TTABLE) continue;
    lua_pushvalue(lua, -1);
    holds |= meet(walk);
  }
  if (lua_getmetatable(lua, OBJECT)) meet(walk);
  if (holds) list_object(lua, HOLDERS);
  if (walk->lists_all) list_object(lua, TABLES);
}

static void walk_function(walker *walk) {
  lua_State *lua = walk->lua;
  bool holds = walk->lists_all;
  for (int index = 1; lua_getupvalue(lua, OBJECT, index); index++) holds |= meet(walk);
  lua_getfenv(lua, OBJECT);
  meet(walk);
  if (holds) list_object(lua, FUNCTIONS);

  lua_Debug about;
  lua_pushvalue(lua, OBJECT);
  lua_getinfo(lua, ">S", &about);
  lua_getfield(lua, CLOSURES, about.source);
  if (lua_isnil(lua, -1)) {
    lua_newtable(lua);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, CLOSURES, about.source);
  }
  list_object(lua, lua_gettop(lua));
}

static int walk_all(lua_State *lua) {
  lua_settop(lua, REGION);
  const char *lists[] = {"tables", "holders", "functions", "closures", "threads"};
  for (size_t i = 0; i < sizeof lists / sizeof *lists; i++) lua_getfield(lua, REGION, lists[i]);
  lua_newtable(lua);
  for (int place = REGION_OF; place <= THREADS; place++)
    if (place != TABLES) luaL_checktype(lua, place, LUA_TTABLE);

  walker walk = {.lua = lua, .lists_all = lua_istable(lua, TABLES)};
  for (int index = 1, count = (int)lua_objlen(lua, ROOTS); index <= count; index++) {
    lua_rawgeti(lua, ROOTS, index);
    meet(&walk);
  }
  for (; walk.waiting > 0; lua_settop(lua, WAITING)) {
    lua_rawgeti(lua, WAITING, walk.waiting--);
    switch (lua_type(lua, OBJECT)) {
    case LUA_TTABLE: walk_table(&walk); break;
    case LUA_TFUNCTION: walk_function(&walk); break;
    case LUA_TTHREAD: list_object(lua, THREADS); break;
    default:
      if (lua_getmetatable(lua, OBJECT)) meet(&walk);
    }
  }
  return 0;
}

int walk_open(lua_State *lua) {
  lua_pushcfunction(lua, walk_all);
  return 1;
}
