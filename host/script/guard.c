// Hooks do not fire inside compiled code. But while LuaJIT's profiler is in line mode, traces test for a pending sample
// and leave for the interpreter if there is one. So the profiler runs with an interval that never ends, and the
// watchdog sets a hook and forces a sample.
#include "script/guard.h"

#include <lauxlib.h>
#include <signal.h>
#include <string.h>

#include "platform/watchdog.h"

static lua_State *guarded;
static double limit;
static volatile sig_atomic_t biting, spares_engine;

// It fires at every instruction until the frame ends, so a pcall inside the loop cannot swallow it. The engine's own
// code is left to clean up, unless that is what is stuck.
static void raise_error(lua_State *lua, lua_Debug *frame) {
  lua_getinfo(lua, "Sl", frame);
  bool in_engine = strncmp(frame->source, "@brasa/", strlen("@brasa/")) == 0;
  if (in_engine && spares_engine) return;
  spares_engine = true;
  lua_pushfstring(lua, "%s:%d: this has run for more than %f seconds: is it an endless loop?", frame->short_src,
                  frame->currentline, limit);
  lua_error(lua);
}

static void bite(double overdue) {
  biting = true;
  spares_engine = overdue < 1;
  lua_sethook(guarded, raise_error, LUA_MASKCOUNT, 1);
}

void guard_begin_frame(void) {
  watchdog_feed();
  if (biting) lua_sethook(guarded, NULL, 0, 0);
  biting = false;
}

void guard_close(void) {
  watchdog_stop();
  guard_begin_frame();
}

// start(seconds), once the profiler is running.
static int start(lua_State *lua) {
  limit = luaL_checknumber(lua, 1);
  guard_close();
  return watchdog_start(limit, bite) ? 0 : luaL_error(lua, "cannot start the guard against endless loops");
}

int guard_open(lua_State *lua) {
  guarded = lua; // hooks are shared by all of a state's coroutines
  lua_pushcfunction(lua, start);
  return 1;
}
