-- The test kit's ears: which sounds played, and the samples that a device would get.

local host = require("brasa.host.audio")
local mistake = require("brasa.mistake")
local session = require("brasa.audio.session")
local test = require("brasa.test")
local timing = require("brasa.timing")
local types = require("brasa.host.types")

---@class brasa.TestGame
local Game = test.Game

local RATE = types.AUDIO_RATE

---Mixed samples, from -1 to 1.
---@class brasa.Recording
---@field left number[]
---@field right number[]
---@field rate integer Samples in a second on each side.
local Recording = require("brasa.test.class")("recording")

session.played = {}

---The paths of the effects and tracks that have started since the last call, in order. A synthesised one gives its preset.
---@return string[]
function Game:sounds()
  self:scene()
  local played = assert(session.played)
  session.played = {}
  return played
end

---The list of sources stands for the game, since each game gets a new one.
local heard_game, heard_tick

---Steps as `step` does, and returns what is heard meanwhile. It takes no real time.
---@param ticks? integer 1 by default.
---@return brasa.Recording
function Game:listen(ticks)
  mistake.expect("argument 'ticks' of game:listen", "number", ticks or 1)
  if heard_game ~= session.sources or heard_tick ~= timing.ticks then host.resume() end
  local left, right, count = {}, {}, 0
  for _ = 1, ticks or 1 do
    self:frame()
    local each = RATE / timing.rate / timing.scale
    local frames = math.floor(timing.ticks * each) - math.floor((timing.ticks - 1) * each)
    local samples = host.mix(frames)
    for index = 0, frames - 1 do
      count = count + 1
      left[count], right[count] = samples[index * 2], samples[index * 2 + 1]
    end
  end
  heard_game, heard_tick = session.sources, timing.ticks
  return setmetatable({ left = left, right = right, rate = RATE }, Recording)
end

---The part between two moments, in seconds.
---@param from number
---@param to? number Its end by default.
---@return brasa.Recording
function Recording:part(from, to)
  mistake.expect("argument 'to' of recording:part", "number", to or 0)
  mistake.expect("argument 'from' of recording:part", "number", from)
  local first, last =
    math.floor(math.max(from, 0) * RATE + 0.5) + 1, math.min(math.floor((to or 1e9) * RATE + 0.5), #self.left)
  first, last = math.min(first, #self.left + 1), math.max(last, 0)
  local left, right = table.move(self.left, first, last, 1, {}), table.move(self.right, first, last, 1, {})
  return setmetatable({ left = left, right = right, rate = RATE }, Recording)
end

local function peak_of(samples)
  local peak = 0
  for index = 1, #samples do
    peak = math.max(peak, math.abs(samples[index]))
  end
  return peak
end

---The largest sample on each side, which is 0 for silence.
---@return number left
---@return number right
function Recording:peak() return peak_of(self.left), peak_of(self.right) end

---The pitch of a single tone in hertz, from how often it rises through zero; 0 for silence.
---@return number
function Recording:frequency()
  local samples = peak_of(self.left) >= peak_of(self.right) and self.left or self.right
  local first, last, rises = 0, 0, 0
  for index = 2, #samples do
    local before, after = samples[index - 1], samples[index]
    if before < 0 and after >= 0 then
      last, rises = index - after / (after - before), rises + 1
      if rises == 1 then first = last end
    end
  end
  return rises > 1 and (rises - 1) * RATE / (last - first) or 0
end
