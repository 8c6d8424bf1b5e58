-- What the clock and the saves told the `enter` of a scene that carries on. Resuming tells it the same, so that it makes the
-- same map.

local loading = require("brasa.loading")

---@class brasa.save.answers
---@field is_repeating boolean Whether a scene is being resumed, so that what it writes has been written before.
local answers = { is_repeating = false }

local CLOCK = { "time", "clock", "date" }

---@type brasa.Run?
local run

---For each stand-in that is in `os`, the function that it stands for.
---@type table<function, function>
local originals = {}

---Returns `produce(...)`, or what the same call gave the first time that this top level or `enter` ran.
---@param key string
---@param produce function
---@return any ...
function answers.ask(key, produce, ...)
  if run and not loading.run() then return loading.replay(run, key, produce, ...) end
  return loading.repeatable(key, produce, ...)
end

---@return table<string, table[]>? given The answers since `begin`.
function answers.finish()
  for _, name in ipairs(CLOCK) do
    rawset(os, name, originals[os[name]] or os[name])
  end
  local given = run and run.results
  run, originals = nil, {}
  return given
end

---@param given? table<string, table[]> The answers to give again.
function answers.begin(given)
  answers.finish()
  run = loading.new_run("", false, given)
  for _, name in ipairs(CLOCK) do
    local real = os[name]
    local function stand_in(...)
      if run and not loading.run() then return loading.replay(run, "os." .. name, real, ...) end
      return real(...)
    end
    originals[stand_in] = real
    rawset(os, name, stand_in)
  end
end

return answers
