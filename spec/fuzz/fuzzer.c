// Joins libFuzzer to spec/fuzz/harness.lua. Most parsers are Lua, so the lines that run there count as coverage too.
#include <lauxlib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "audio/decoder.h"
#include "audio/loop_tags.h"
#include "core/lifetime.h"
#include "core/mount.h"
#include "script/state.h"

int LLVMFuzzerInitialize(const int *argument_count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);

// Counting lines, not seconds, makes a hang the same finding on every machine.
enum { COUNTER_BITS = 15, LINE_LIMIT = 30000000 };

__attribute__((section("__libfuzzer_extra_counters"))) static uint8_t counters[1 << COUNTER_BITS];
static lua_State *lua;
static uint32_t last_place, lines_run;

static void report(const char *finding) {
  fprintf(stderr, "finding: %s\n", finding);
  abort();
}

static uint32_t mix(uint32_t hash, uint32_t value) { return (hash ^ value) * 2654435761U; }

// Counts each step from one line to another.
__attribute__((no_sanitize("address", "undefined"))) static void count_line(lua_State *thread, lua_Debug *frame) {
  static const char *source;
  static uint32_t source_hash;
  lua_getinfo(thread, "S", frame);
  if (frame->source != source) {
    source = frame->source;
    source_hash = 0;
    for (const char *letter = frame->short_src; *letter; letter++) source_hash = mix(source_hash, (uint8_t)*letter);
  }
  uint32_t place = mix(source_hash, (uint32_t)frame->currentline);
  uint8_t *counter = &counters[mix(place, last_place >> 1) >> (32 - COUNTER_BITS)];
  *counter += *counter < UINT8_MAX;
  last_place = place;
  if (++lines_run < LINE_LIMIT) return;
  luaL_traceback(thread, thread, "it takes too long", 0);
  report(lua_tostring(thread, -1));
}

// watched(action, ...) is `pcall` with coverage.
static int watched(lua_State *thread) {
  last_place = lines_run = 0;
  lua_sethook(thread, count_line, LUA_MASKLINE, 0);
  bool ok = lua_pcall(thread, lua_gettop(thread) - 1, LUA_MULTRET, 0) == 0;
  lua_sethook(thread, NULL, 0, 0);
  lua_pushboolean(thread, ok);
  lua_insert(thread, 1);
  return lua_gettop(thread);
}

// loop_tags(path) gives a game file's loop points. Going through libsndfile would stop most inputs at a checksum.
static int loop_tags(lua_State *thread) {
  double from = 0, to = 0;
  PHYSFS_File *file = mount_open(luaL_checkstring(thread, 1));
  if (!file) return luaL_error(thread, "%s", mount_failure());
  loop_tags_read(file, DECODER_RATE_LIMIT, &from, &to);
  PHYSFS_close(file);
  lua_pushnumber(thread, from);
  lua_pushnumber(thread, to);
  return 2;
}

// Leaves the harness at the bottom of the stack.
static void load_harness(void) {
  luaL_register(lua, "fuzzer", (luaL_Reg[]){{"watched", watched}, {"loop_tags", loop_tags}, {NULL, NULL}});
  lua_settop(lua, 0);
  if (!luaL_dofile(lua, "spec/fuzz/harness.lua")) return;
  fprintf(stderr, "%s\n", lua_tostring(lua, -1));
  exit(2);
}

static void keep_state(lua_State *opened) { lua = opened; }

// Calls the harness's function `name`, and leaves its result on the stack.
static void call(const char *name, const uint8_t *bytes, size_t size, unsigned seed) {
  lua_settop(lua, 1);
  lua_getfield(lua, 1, name);
  lua_pushlstring(lua, (const char *)bytes, size);
  lua_pushnumber(lua, seed);
  if (lua_pcall(lua, 2, 1, 0) != 0) report(lua_tostring(lua, -1));
}

int LLVMFuzzerInitialize(const int *argument_count, char ***arguments) {
  atexit(lifetime_exit);
  if (!script_open(*argument_count, *arguments, keep_state)) report("cannot start Lua");
  load_harness();
  return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  call("try", bytes, size, 0);
  return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed) {
  call("mutate", bytes, size, seed);
  if (lua_isnil(lua, -1)) return LLVMFuzzerMutate(bytes, size, room);
  const char *mutated = lua_tolstring(lua, -1, &size);
  size = size < room ? size : room;
  memcpy(bytes, mutated, size);
  return size;
}
