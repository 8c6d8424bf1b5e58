-- Sets up LuaJIT's compiler and collector, before any other script runs.

-- The default trace limits are too low for a game, whose traces also inline the entities' accessors.
jit.opt.start(
  "maxtrace=8000",
  "maxmcode=16384",
  "sizemcode=512",
  "maxrecord=16000",
  "maxirconst=2000",
  "maxsnap=2000",
  "loopunroll=15"
)

-- A game has thousands of rare branches, and compiling each as early as LuaJIT would makes its frames uneven. So does
-- trying often one that cannot be compiled; once is too few, since a loop's last round fails. LuaJIT counts to the sum
-- of the two in a byte.
jit.opt.start("hotexit=200", "tryside=2")

-- Short, early cycles keep a game's garbage small enough to stay in the processor's cache.
collectgarbage("setpause", 150)
collectgarbage("setstepmul", 400)

-- LuaJIT miscompiles its own `next`: nested loops skip items or never end (its issues 827 and 1510), and on x86-64 a
-- register swap can cut the result's address in half. So `next` and `pairs` use one that it does not know, around which it
-- stitches traces.

local lua_next, lua_pairs, type = next, pairs, type

---@type function
local plain_next = require("brasa.native.next")

---@class brasa.compiler
---@field next function LuaJIT's own, which is quicker in the interpreter. It is safe only where the compiler is off.
local compiler = { next = lua_next }

rawset(_G, "next", plain_next)
rawset(_G, "pairs", function(container)
  if type(container) ~= "table" then return lua_pairs(container) end
  local step, state, first = lua_pairs(container)
  return step == lua_next and plain_next or step, state, first
end)

return compiler
