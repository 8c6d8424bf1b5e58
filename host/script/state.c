#include "script/state.h"

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include <stdio.h>

#include "brasa/embedded.h"
#include "script/copy.h"
#include "script/guard.h"
#include "script/heap.h"
#include "script/sift.h"
#include "script/walk.h"

static lua_State *state;

// A searcher for `require`: brasa.a.b is the embedded brasa/a/b.lua or brasa/a/b/init.lua.
static int find_embedded(lua_State *lua) {
  const char *stem = luaL_gsub(lua, luaL_checkstring(lua, 1), ".", "/");
  const char *endings[] = {".lua", "/init.lua"};
  for (size_t i = 0; i < sizeof endings / sizeof *endings; i++) {
    const char *chunk_name = lua_pushfstring(lua, "@%s%s", stem, endings[i]);
    size_t size;
    const char *source = brasa_embedded_read(chunk_name + 1, &size);
    if (source) return luaL_loadbufferx(lua, source, size, chunk_name, "t") == 0 ? 1 : lua_error(lua);
  }
  return 0;
}

// Lua's `next`; bindings/brasa/compiler.lua says why there is another.
static int plain_next(lua_State *lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  lua_settop(lua, 2);
  if (lua_next(lua, 1)) return 2;
  lua_pushnil(lua);
  return 1;
}

static const char PREPARE[] = "table.insert(package.loaders, 2, (...)) require('brasa.compiler')";

int luaopen_libbrasa(lua_State *lua) {
  lua_getfield(lua, LUA_REGISTRYINDEX, "_LOADED");
  guard_open(lua);
  lua_setfield(lua, -2, "brasa.native.guard");
  lua_pushcfunction(lua, plain_next);
  lua_setfield(lua, -2, "brasa.native.next");
  copy_open(lua);
  lua_setfield(lua, -2, "brasa.native.copy");
  lua_pushcfunction(lua, sift);
  lua_setfield(lua, -2, "brasa.native.sift");
  walk_open(lua);
  lua_setfield(lua, -2, "brasa.native.walk");
  if (luaL_loadstring(lua, PREPARE) != 0) return lua_error(lua);
  lua_pushcfunction(lua, find_embedded);
  lua_call(lua, 1, 0);
  return 0;
}

bool script_open(int argument_count, char **arguments, void (*prepare)(lua_State *lua)) {
  state = heap_new_state();
  if (!state) return false;
  luaL_openlibs(state);
  lua_createtable(state, argument_count, 0);
  for (int i = 0; i < argument_count; i++) {
    lua_pushstring(state, arguments[i]);
    lua_rawseti(state, -2, i);
  }
  lua_setglobal(state, "arg");
  if (lua_cpcall(state, luaopen_libbrasa, NULL) != 0) return false;
  if (prepare) prepare(state);
  lua_settop(state, 0);
  return true;
}

static int add_traceback(lua_State *lua) {
  luaL_traceback(lua, lua, lua_tostring(lua, 1), 1);
  return 1;
}

// The function is looked up on every call, so that the framework's own scripts can reload.
static int call_app(lua_State *lua) {
  lua_getglobal(lua, "require");
  lua_pushliteral(lua, "brasa.app");
  lua_call(lua, 1, 1);
  lua_getfield(lua, -1, lua_tostring(lua, 1));
  lua_call(lua, 0, 1);
  return 1;
}

bool script_call_app(const char *name, int *exit_code) {
  if (lua_gettop(state) == 0) { // made once and kept on the stack, so that a frame allocates nothing
    lua_pushcfunction(state, add_traceback);
    lua_pushcfunction(state, call_app);
  }
  guard_begin_frame();
  lua_pushvalue(state, 2);
  lua_pushstring(state, name);
  bool failed = lua_pcall(state, 1, 1, 1) != 0, finished = !lua_isnil(state, -1);
  if (failed) fprintf(stderr, "brasa: internal error: %s\n", lua_tostring(state, -1));
  *exit_code = failed ? 1 : (int)lua_tointeger(state, -1);
  lua_pop(state, 1);
  return finished;
}

void script_close(void) {
  guard_close();
  if (state) lua_close(state);
  state = NULL;
}
