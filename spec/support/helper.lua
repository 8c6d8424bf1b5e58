-- Lets plain `busted` run the specs, with the engine loaded as a library. Under `brasa test` it is already there.
if not package.loaded["brasa.test"] then
  local library = require("pl.path").abspath("build/libbrasa.so")
  assert(package.loadlib(library, "*")) -- so that the FFI finds its functions
  assert(package.loadlib(library, "luaopen_libbrasa"))()
  require("brasa.test.engine")()
end
