-- Says why a replay is likely to have gone another way than its recording.

local checks = require("brasa.replay.checks")
local core = require("brasa.host.core")
local files = require("brasa.files")
local mistake = require("brasa.mistake")
local taps = require("brasa.replay.taps")
local timing = require("brasa.timing")

---@class brasa.replay.causes
local causes = {}

local lua_pairs, next = pairs, next

---The game's last call of `pairs` whose order could vary.
---@type string?, integer?, integer?
local source, line, tick
local is_watching = false

local function is_unordered(object)
  local first = next(object)
  return first ~= nil and next(object, first) ~= nil and (first ~= 1 or type(next(object, #object)) ~= "nil")
end

local function watched_pairs(object)
  if type(object) ~= "table" then mistake.wrong("argument of pairs", "a table", object) end
  -- Ending a game brings back the globals from before it, which may be after the watch has ended.
  if not is_watching then rawset(_G, "pairs", lua_pairs) end
  local _, unordered = pcall(is_unordered, object)
  local caller = taps.within and unordered and debug.getinfo(2, "Sl")
  if caller and mistake.is_in_game(caller) then
    source, line, tick = caller.short_src, caller.currentline, timing.ticks
  end
  return lua_pairs(object)
end

---Starts or stops looking out for `pairs`.
---@param watching boolean
function causes.watch(watching)
  source, is_watching = nil, watching
  rawset(_G, "pairs", watching and watched_pairs or lua_pairs)
end

---@param replay brasa.Replay
---@return string?
local function edited_script(replay)
  local seen = {}
  for _, script in ipairs(replay.scripts) do
    if script.tick > timing.ticks then break end
    if seen[script.path] then
      return ("%s was edited during the recording, after tick %d"):format(script.path, script.tick)
    end
    seen[script.path] = script.checksum
  end
  for _, script in ipairs(replay.scripts) do
    local readable, text = pcall(files.read, script.path)
    if seen[script.path] and (not readable or checks.of_script(text) ~= seen[script.path]) then
      return script.path .. " has changed since it was recorded"
    end
  end
  return nil
end

---@param replay brasa.Replay
---@return string
function causes.likeliest(replay)
  local advice = "%s:%d called pairs in tick %d, whose order differs from run to run; brasa.pairs keeps one order"
  return edited_script(replay)
    or replay.engine ~= core.version() and ("it was recorded with brasa %s, not %s"):format(
      replay.engine,
      core.version()
    )
    or source and advice:format(source, line, tick)
    or "an asset has changed, or the game reads what is not recorded: the order of next, an address, io or os.getenv"
end

return causes
