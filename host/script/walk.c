#include "script/walk.h"

#include <lauxlib.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

// Places on Lua's stack.
enum { REGION_OF = 1, MARKS, ROOTS, REGION, QUEUE, TABLES, HOLDERS, FUNCTIONS, CLOSURES, THREADS, OBJECT };

// Marks are one bit for each 8 bytes of memory, in a block for each 64 KiB. Objects that were made together share a
// block, which makes this several times quicker than a table of them.
enum { BLOCK_SHIFT = 16, BITS_IN_A_BLOCK = 1 << (BLOCK_SHIFT - 3) };

typedef struct {
  lua_State *lua;
  int marks, queued;
  bool lists_all, keeps;
  uintptr_t block_number;
  uint8_t *block;
} walker;

// The byte that holds the mark of the object at `place`, and the mark's bit in it.
static inline uint8_t *find_mark(walker *walk, int place, uint8_t *bit) {
  lua_State *lua = walk->lua;
  uintptr_t address = (uintptr_t)lua_topointer(lua, place), index = (address >> 3) % BITS_IN_A_BLOCK;
  if (!walk->block || walk->block_number != address >> BLOCK_SHIFT) {
    walk->block_number = address >> BLOCK_SHIFT;
    lua_pushnumber(lua, (lua_Number)walk->block_number);
    lua_rawget(lua, walk->marks);
    walk->block = lua_touserdata(lua, -1);
    lua_pop(lua, 1);
  }
  if (!walk->block) {
    lua_pushnumber(lua, (lua_Number)walk->block_number);
    walk->block = memset(lua_newuserdata(lua, BITS_IN_A_BLOCK / 8), 0, BITS_IN_A_BLOCK / 8);
    lua_rawset(lua, walk->marks);
  }
  *bit = (uint8_t)(1 << index % 8);
  return &walk->block[index / 8];
}

static bool is_object(int type) { return type >= LUA_TTABLE && type <= LUA_TTHREAD; }

// Queues the value at `place` if it is an object that has not been met. Returns whether it is a function.
static inline bool meet(walker *walk, int place) {
  lua_State *lua = walk->lua;
  int type = lua_type(lua, place);
  if (!is_object(type)) return false;
  uint8_t bit, *mark = find_mark(walk, place, &bit);
  if (*mark & bit) return type == LUA_TFUNCTION;
  if (walk->keeps) {
    *mark |= bit;
  } else {
    lua_pushvalue(lua, place);
    lua_rawget(lua, REGION_OF);
    bool is_known = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    if (is_known) return type == LUA_TFUNCTION;
    lua_pushvalue(lua, place);
    lua_pushvalue(lua, REGION);
    lua_rawset(lua, REGION_OF);
  }
  lua_pushvalue(lua, place);
  lua_rawseti(lua, QUEUE, ++walk->queued);
  return type == LUA_TFUNCTION;
}

static void list_object(lua_State *lua, int list) {
  lua_pushvalue(lua, OBJECT);
  lua_rawseti(lua, list, (int)lua_objlen(lua, list) + 1);
}

static void walk_table(walker *walk) {
  lua_State *lua = walk->lua;
  bool holds = false;
  for (lua_pushnil(lua); lua_next(lua, OBJECT); lua_settop(lua, OBJECT + 1)) {
    holds |= meet(walk, OBJECT + 1);
    holds |= meet(walk, OBJECT + 2);
  }
  if (lua_getmetatable(lua, OBJECT)) meet(walk, OBJECT + 1);
  if (holds) list_object(lua, HOLDERS);
  if (walk->lists_all) list_object(lua, TABLES);
}

static void walk_function(walker *walk) {
  lua_State *lua = walk->lua;
  bool holds = walk->lists_all;
  for (int index = 1; lua_getupvalue(lua, OBJECT, index); index++, lua_settop(lua, OBJECT))
    holds |= meet(walk, OBJECT + 1);
  lua_getfenv(lua, OBJECT);
  meet(walk, OBJECT + 1);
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

// A coroutine that has never been resumed has no frame, and only its function on its stack.
static bool push_body(lua_State *lua, lua_State *thread) {
  if (lua_status(thread) != 0 || lua_gettop(thread) != 1 || lua_getstack(thread, 0, &(lua_Debug){0})) return false;
  lua_pushvalue(thread, 1);
  lua_xmove(thread, lua, 1);
  return true;
}

static int walk_all(lua_State *lua) {
  lua_settop(lua, REGION);
  const char *lists[] = {"kept", "tables", "holders", "functions", "closures", "threads"};
  for (size_t i = 0; i < sizeof lists / sizeof *lists; i++) lua_getfield(lua, REGION, lists[i]);
  walker walk = {.lua = lua, .marks = MARKS, .lists_all = lua_istable(lua, TABLES), .keeps = lua_istable(lua, QUEUE)};
  if (!walk.keeps) {
    lua_newtable(lua);
    lua_replace(lua, QUEUE);
  }
  for (int place = REGION_OF; place <= THREADS; place++)
    if (place != TABLES) luaL_checktype(lua, place, LUA_TTABLE);

  // Marking these now saves looking each object up among them.
  for (lua_pushnil(lua); walk.keeps && lua_next(lua, REGION_OF); lua_pop(lua, 1)) {
    uint8_t bit, *mark = find_mark(&walk, OBJECT, &bit);
    *mark |= bit;
  }
  lua_settop(lua, THREADS);

  int walked = walk.queued = (int)lua_objlen(lua, QUEUE);
  for (int index = 1, count = (int)lua_objlen(lua, ROOTS); index <= count; index++, lua_settop(lua, THREADS)) {
    lua_rawgeti(lua, ROOTS, index);
    meet(&walk, OBJECT);
  }
  for (; walked < walk.queued; lua_settop(lua, THREADS)) {
    lua_rawgeti(lua, QUEUE, ++walked);
    switch (lua_type(lua, OBJECT)) {
    case LUA_TTABLE: walk_table(&walk); break;
    case LUA_TFUNCTION: walk_function(&walk); break;
    case LUA_TTHREAD:
      list_object(lua, THREADS);
      if (push_body(lua, lua_tothread(lua, OBJECT))) meet(&walk, OBJECT + 1);
      break;
    default:
      if (lua_getmetatable(lua, OBJECT)) meet(&walk, OBJECT + 1);
    }
  }
  return 0;
}

bool walk_is_marked(lua_State *lua, int marks, int place) {
  if (!is_object(lua_type(lua, place))) return false;
  uint8_t bit, *mark = find_mark(&(walker){.lua = lua, .marks = marks}, place, &bit);
  return *mark & bit;
}

static int is_marked(lua_State *lua) {
  luaL_checktype(lua, MARKS, LUA_TTABLE);
  lua_pushboolean(lua, walk_is_marked(lua, MARKS, 1));
  return 1;
}

static int swap_body(lua_State *lua) {
  luaL_checktype(lua, 1, LUA_TTHREAD);
  luaL_checktype(lua, 2, LUA_TTABLE);
  lua_State *thread = lua_tothread(lua, 1);
  if (!push_body(lua, thread)) return 0;
  lua_rawget(lua, 2);
  if (!lua_isfunction(lua, -1)) return 0;
  lua_settop(thread, 0);
  lua_xmove(lua, thread, 1);
  return 0;
}

int walk_open(lua_State *lua) {
  lua_newtable(lua);
  luaL_register(
      lua, NULL,
      (const luaL_Reg[]){{"walk", walk_all}, {"is_marked", is_marked}, {"swap_body", swap_body}, {NULL, NULL}});
  return 1;
}
