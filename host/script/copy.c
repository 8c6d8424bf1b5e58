#include "script/copy.h"

#include <lauxlib.h>
#include <string.h>

#include "core/array.h"
#include "script/walk.h"

static const char CLASS[] = "brasa.Copy";

// Places on Lua's stack. Those from HELD to MARKS are kept in the copy's environment, under the same numbers.
enum { SELF = 1, ARGUMENT, HELD, WEAKLY_HELD, LEFT_OUT_CHUNKS, MARKS, OBJECT };

enum { LOOK_AHEAD = 6, PROBE_STEP = 257, WORDS_FOR_AN_OBJECT = 16 };

// A value is the bits of a number, or one of the NaNs that no number uses. Objects are numbered from 1.
typedef uint64_t word;
static const word NIL_WORD = 0xfffffffe00000000, FALSE_WORD = NIL_WORD + 1, TRUE_WORD = NIL_WORD + 2;
static const word OBJECT_WORD = 0xffffffff00000000;

typedef struct {
  const void *address;
  int32_t first, count; // its words: a metatable and then keys and values, or an environment and then upvalues
  uint8_t type;
  bool is_held, was_put_off, is_settled; // settled: it has been recorded, or never will be
} object;

typedef struct {
  ARRAY(object) objects;
  ARRAY(word) words;
  ARRAY(int32_t) waiting, put_off;
  int32_t *numbers; // an open hash of the objects, by address
  uint32_t mask;
  bool has_marks, is_closed;
} copy;

static void insist(lua_State *lua, bool has_memory) {
  if (has_memory) return;
  luaL_error(lua, "not enough memory");
  __builtin_unreachable();
}

// Neighbours in a page of memory stay neighbours, since they are mostly met together.
static int32_t *find_number(const copy *self, const void *address, int type) {
  uintptr_t bits = (uintptr_t)address;
  for (uint32_t at = (uint32_t)(((bits >> 12) * 0x9e3779b97f4a7c15 >> 32) + (bits >> 5));; at += PROBE_STEP) {
    int32_t *number = &self->numbers[at & self->mask];
    const object *known = &self->objects.items[*number];
    if (*number == 0 || (known->address == address && known->type == type)) return number;
  }
}

static void make_room(lua_State *lua, copy *self, int32_t count) {
  uint32_t size = 1024;
  while (size < (uint32_t)count * 2) size *= 2;
  int32_t *numbers = array_reserve(self->objects, size / 2) ? calloc(size, sizeof *numbers) : NULL;
  insist(lua, numbers != NULL);
  free(self->numbers);
  self->numbers = numbers;
  self->mask = size - 1;
  for (int32_t number = 1; number < self->objects.count; number++)
    *find_number(self, self->objects.items[number].address, self->objects.items[number].type) = number;
}

// The number of the object at `place`. Once it is held, and not merely weakly, it waits to be recorded.
static int32_t meet(lua_State *lua, copy *self, int place, int type, bool holds) {
  if ((uint32_t)self->objects.count > self->mask / 2) make_room(lua, self, self->objects.count * 2);
  const void *address = lua_topointer(lua, place);
  int32_t *number = find_number(self, address, type);
  object *met = &self->objects.items[*number];
  if (*number != 0 && (met->is_held || !holds)) return *number;
  if (*number == 0) {
    met = &self->objects.items[ *number = self->objects.count++];
    *met = (object){.address = address, .type = (uint8_t)type};
  }
  met->is_held = holds;
  lua_pushvalue(lua, place);
  lua_rawseti(lua, holds ? HELD : WEAKLY_HELD, *number);
  if (holds && (type == LUA_TTABLE || type == LUA_TFUNCTION)) insist(lua, array_push(self->waiting, *number));
  return *number;
}

static word plain_word(lua_State *lua, int place, int type) {
  if (type != LUA_TNUMBER) return type == LUA_TNIL ? NIL_WORD : lua_toboolean(lua, place) ? TRUE_WORD : FALSE_WORD;
  lua_Number number = lua_tonumber(lua, place);
  word bits;
  memcpy(&bits, &number, sizeof bits);
  return bits;
}

static bool is_plain(int type) { return type == LUA_TNUMBER || type <= LUA_TBOOLEAN; }

static inline void put(lua_State *lua, copy *self, int place, bool holds) {
  int type = lua_type(lua, place);
  word value = is_plain(type) ? plain_word(lua, place, type)
                              : OBJECT_WORD + (word)meet(lua, self, place, type, holds || type == LUA_TSTRING);
  insist(lua, array_push(self->words, value));
}

// The `__mode` of the table at OBJECT, which keeps the string alive.
static const char *weakness(lua_State *lua) {
  const char *mode =
      luaL_getmetafield(lua, OBJECT, "__mode") && lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : "";
  lua_settop(lua, OBJECT);
  return mode;
}

static void record_table(lua_State *lua, copy *self, const char *mode) {
  bool holds_keys = !mode[0] || !strchr(mode, 'k'), holds_values = !mode[0] || !strchr(mode, 'v');
  if (!lua_getmetatable(lua, OBJECT)) lua_pushnil(lua);
  put(lua, self, OBJECT + 1, true);
  lua_settop(lua, OBJECT);
  for (lua_pushnil(lua); lua_next(lua, OBJECT); lua_settop(lua, OBJECT + 1)) {
    put(lua, self, OBJECT + 1, holds_keys);
    put(lua, self, OBJECT + 2, holds_values);
  }
}

static void record_function(lua_State *lua, copy *self) {
  if (lua_iscfunction(lua, OBJECT)) return;
  lua_Debug about;
  lua_pushvalue(lua, OBJECT);
  lua_getinfo(lua, ">S", &about);
  lua_getfield(lua, LEFT_OUT_CHUNKS, about.source);
  if (lua_toboolean(lua, -1)) return;
  lua_getfenv(lua, OBJECT);
  int index = 0;
  do {
    put(lua, self, -1, true);
    lua_pop(lua, 1);
  } while (lua_getupvalue(lua, OBJECT, ++index));
}

// Returns whether it took the object's contents.
static bool record(lua_State *lua, copy *self, int32_t number) {
  object *met = &self->objects.items[number];
  if (met->is_settled) return false;
  lua_settop(lua, MARKS);
  lua_rawgeti(lua, HELD, number);
  if (self->has_marks && !walk_is_marked(lua, MARKS, OBJECT)) return false;
  const char *mode = met->type == LUA_TTABLE && !self->has_marks ? weakness(lua) : "";
  // By the end of the queue, most of what a weak table holds is held by something else, which is quicker to note.
  if (mode[0] && !met->was_put_off) {
    met->was_put_off = true;
    insist(lua, array_push(self->put_off, number));
    return false;
  }
  int32_t first = self->words.count;
  if (met->type == LUA_TTABLE)
    record_table(lua, self, mode);
  else
    record_function(lua, self);
  object *recorded = &self->objects.items[number];
  recorded->first = first;
  recorded->count = self->words.count - first;
  recorded->is_settled = true;
  return recorded->count > 0;
}

// Lays out the stack for a method.
static copy *begin(lua_State *lua, bool adds) {
  copy *self = luaL_checkudata(lua, SELF, CLASS);
  if (adds && self->is_closed) luaL_error(lua, "the copy is closed");
  lua_settop(lua, ARGUMENT);
  lua_getfenv(lua, SELF);
  for (int place = HELD; place <= MARKS; place++) lua_rawgeti(lua, HELD, place);
  lua_remove(lua, HELD);
  return self;
}

static int32_t meet_argument(lua_State *lua, copy *self) {
  int type = lua_type(lua, ARGUMENT);
  return type == LUA_TTABLE || type == LUA_TFUNCTION ? meet(lua, self, ARGUMENT, type, true) : 0;
}

static int leave_out(lua_State *lua) {
  copy *self = begin(lua, true);
  int32_t number = meet_argument(lua, self);
  self->objects.items[number].is_settled = true;
  return 0;
}

static int add(lua_State *lua) {
  copy *self = begin(lua, true);
  lua_pushboolean(lua, record(lua, self, meet_argument(lua, self)));
  return 1;
}

// Waiting for memory is most of the work. A small table's fields tend to lie just after it.
static void prefetch(const object *coming) {
  for (int offset = 0; offset < 5 * 64; offset += 64) __builtin_prefetch((const char *)coming->address + offset);
}

static int complete(lua_State *lua) {
  copy *self = begin(lua, true);
  while (self->waiting.count > 0 || self->put_off.count > 0) {
    for (int32_t at = 0; at < self->waiting.count; at++) {
      if (at + LOOK_AHEAD < self->waiting.count) prefetch(&self->objects.items[self->waiting.items[at + LOOK_AHEAD]]);
      record(lua, self, self->waiting.items[at]);
    }
    self->waiting.count = 0;
    if (self->put_off.count > 0) record(lua, self, self->put_off.items[--self->put_off.count]);
  }
  return 0;
}

// An object that was only weakly held may be gone, and is then nil.
static void push_word(lua_State *lua, const copy *self, word value) {
  if (value >= OBJECT_WORD) {
    lua_rawgeti(lua, self->objects.items[value - OBJECT_WORD].is_held ? HELD : WEAKLY_HELD, (int)(value - OBJECT_WORD));
  } else if (value == NIL_WORD) {
    lua_pushnil(lua);
  } else if (value > NIL_WORD) {
    lua_pushboolean(lua, value == TRUE_WORD);
  } else {
    lua_Number number;
    memcpy(&number, &value, sizeof number);
    lua_pushnumber(lua, number);
  }
}

static inline bool is_word(lua_State *lua, const copy *self, int place, word value) {
  if (value < OBJECT_WORD) {
    int type = lua_type(lua, place);
    return is_plain(type) && plain_word(lua, place, type) == value;
  }
  const object *known = &self->objects.items[value - OBJECT_WORD];
  if (known->is_held && known->address) return lua_topointer(lua, place) == known->address;
  push_word(lua, self, value);
  bool same = lua_rawequal(lua, place, -1);
  lua_pop(lua, 1);
  return same;
}

static bool is_unchanged(lua_State *lua, const copy *self, const object *known) {
  const word *words = self->words.items + known->first;
  int32_t at = 1;
  if (known->type == LUA_TFUNCTION) {
    for (; lua_getupvalue(lua, OBJECT, at); at++, lua_settop(lua, OBJECT))
      if (!is_word(lua, self, OBJECT + 1, words[at])) return false;
    return true;
  }
  if (lua_getmetatable(lua, OBJECT) ? !is_word(lua, self, OBJECT + 1, words[0]) : words[0] != NIL_WORD) return false;
  lua_settop(lua, OBJECT);
  for (lua_pushnil(lua); lua_next(lua, OBJECT); at += 2, lua_settop(lua, OBJECT + 1))
    if (at == known->count || !is_word(lua, self, OBJECT + 1, words[at]) ||
        !is_word(lua, self, OBJECT + 2, words[at + 1]))
      return false;
  return at == known->count;
}

static void push_contents(lua_State *lua, const copy *self, const object *known) {
  const word *words = self->words.items + known->first;
  lua_newtable(lua);
  for (int32_t at = known->type == LUA_TTABLE ? 0 : 1; at < known->count; at++) {
    if (known->type == LUA_TFUNCTION)
      lua_pushinteger(lua, at);
    else if (at == 0)
      lua_pushvalue(lua, ARGUMENT);
    else
      push_word(lua, self, words[at++]);
    push_word(lua, self, words[at]);
    if (lua_isnil(lua, -2))
      lua_pop(lua, 2);
    else
      lua_rawset(lua, -3);
  }
}

static int list_changed(lua_State *lua) {
  const copy *self = begin(lua, false);
  lua_newtable(lua);
  lua_replace(lua, MARKS);
  for (int32_t number = 1, listed = 0; number < self->objects.count; number++) {
    const object *known = &self->objects.items[number];
    if (number + LOOK_AHEAD < self->objects.count) prefetch(known + LOOK_AHEAD);
    if (known->count == 0) continue;
    lua_rawgeti(lua, HELD, number);
    if (!is_unchanged(lua, self, known)) {
      lua_settop(lua, OBJECT);
      push_contents(lua, self, known);
      lua_rawseti(lua, MARKS, listed + 2);
      lua_rawseti(lua, MARKS, listed + 1);
      listed += 2;
    }
    lua_settop(lua, MARKS);
  }
  return 1;
}

static void stop_adding(copy *self) {
  free(self->numbers);
  self->numbers = NULL;
  array_free(self->waiting);
  array_free(self->put_off);
  self->is_closed = true;
}

static int close_copy(lua_State *lua) {
  copy *self = begin(lua, false);
  stop_adding(self);
  size_t bytes =
      (size_t)self->words.count * sizeof(word) + (size_t)self->objects.count * (sizeof(object) + sizeof(word));
  lua_pushnumber(lua, (lua_Number)bytes);
  lua_pushinteger(lua, self->objects.count);
  return 2;
}

static int release(lua_State *lua) {
  copy *self = luaL_checkudata(lua, SELF, CLASS);
  stop_adding(self);
  array_free(self->objects);
  array_free(self->words);
  lua_pushvalue(lua, LUA_GLOBALSINDEX); // an environment that holds none of the objects
  lua_setfenv(lua, SELF);
  return 0;
}

static int create(lua_State *lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  int expected = luaL_optint(lua, 3, 0);
  lua_settop(lua, 2);
  copy *self = lua_newuserdata(lua, sizeof *self);
  *self = (copy){.has_marks = lua_istable(lua, 2)};
  luaL_getmetatable(lua, CLASS);
  lua_setmetatable(lua, -2);
  make_room(lua, self, expected);
  insist(lua, array_reserve(self->words, (int64_t)expected * WORDS_FOR_AN_OBJECT));
  self->objects.items[self->objects.count++] = (object){.is_settled = true}; // what has no number

  lua_newtable(lua);
  lua_createtable(lua, expected, 0);
  lua_rawseti(lua, -2, HELD);
  lua_newtable(lua);
  lua_pushvalue(lua, lua_upvalueindex(1));
  lua_setmetatable(lua, -2);
  lua_rawseti(lua, -2, WEAKLY_HELD);
  lua_pushvalue(lua, 1);
  lua_rawseti(lua, -2, LEFT_OUT_CHUNKS);
  lua_pushvalue(lua, 2);
  lua_rawseti(lua, -2, MARKS);
  lua_setfenv(lua, -2);
  return 1;
}

int copy_open(lua_State *lua) {
  static const luaL_Reg METHODS[] = {{"leave_out", leave_out},  {"add", add},          {"complete", complete},
                                     {"changed", list_changed}, {"close", close_copy}, {"release", release},
                                     {"__gc", release},         {NULL, NULL}};
  luaL_newmetatable(lua, CLASS);
  luaL_register(lua, NULL, METHODS);
  lua_pushvalue(lua, -1);
  lua_setfield(lua, -2, "__index");
  lua_pop(lua, 1);
  lua_newtable(lua);
  lua_pushliteral(lua, "v");
  lua_setfield(lua, -2, "__mode");
  lua_pushcclosure(lua, create, 1);
  return 1;
}
