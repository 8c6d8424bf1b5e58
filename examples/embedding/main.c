// A program that is brasa with one more Lua function. It takes the same arguments: `./embedding run GAME`.
// Build it with: cc main.c -o embedding $(pkg-config --cflags --libs brasa)
#include <brasa.h>
#include <lauxlib.h>

// native.collatz(n): the steps that take n to 1.
static int collatz(lua_State *lua) {
  lua_Integer n = luaL_checkinteger(lua, 1), steps = 0;
  luaL_argcheck(lua, n >= 1 && n <= 1000000, 1, "expected a number from 1 to 1000000");
  for (; n != 1; steps++) n = n % 2 == 0 ? n / 2 : 3 * n + 1;
  lua_pushinteger(lua, steps);
  return 1;
}

static const luaL_Reg FUNCTIONS[] = {{"collatz", collatz}, {NULL, NULL}};

// A game gets the module with require("native").
static void prepare(lua_State *lua) { luaL_register(lua, "native", FUNCTIONS); }

int main(int argument_count, char **arguments) { return brasa_main(argument_count, arguments, prepare); }
