-- The same frame as "components" with its loop in C, compiled as the engine is. It is the yardstick, not a way to write a game.
local brasa, ffi = require("brasa"), require("ffi")

return function(count)
  local library = os.tmpname()
  local source = brasa.files.root() .. "/plain_loop.c"
  local command = ("cc -O3 -ffp-contract=off -shared -fPIC -o '%s' '%s'"):format(library, (source:gsub("'", "'\\''")))
  assert(os.execute(command) == 0, "cannot compile plain_loop.c")
  ffi.cdef("void move(const int32_t *, int32_t, float *, float *, const float *, const float *, float)")
  local compiled = ffi.load(library)
  os.remove(library)
  return require("movers")(count, function(...) compiled.move(...) end)
end
