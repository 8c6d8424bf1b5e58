-- Sets up LuaJIT's compiler, before any other script runs.

-- The default trace limits are too low for a game, whose traces also inline the entities' accessors.
jit.opt.start(
  "maxtrace=8000",
  "maxmcode=16384",
  "sizemcode=512",
  "maxrecord=16000",
  "maxirconst=2000",
  "maxsnap=2000",
  "loopunroll=60"
)

-- LuaJIT gives a loop over its own `next` a special instruction, and miscompiles that: nested loops skip items or never
-- end (its issues 827 and 1510). With any other function in that place, the loop is an ordinary one from its first run.

local lua_next, lua_pairs, type = next, pairs, type

---@class brasa.compiler
---@field next function LuaJIT's own, which is quicker in the interpreter. It is safe only where the compiler is off.
local compiler = { next = lua_next }

local function plain_next(container, key)
  if type(container) ~= "table" then return lua_next(container, key) end -- which raises at the caller's line
  local following, value = lua_next(container, key)
  if following == nil then return nil end
  return following, value
end

rawset(_G, "next", plain_next)
rawset(_G, "pairs", function(container)
  if type(container) ~= "table" then return lua_pairs(container) end
  local step, state, first = lua_pairs(container)
  return step == lua_next and plain_next or step, state, first
end)

return compiler
