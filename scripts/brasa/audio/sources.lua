-- Voices that need looking after: loops, which end with their scene, and those that come from a place in the world.

local entities = require("brasa.entities")
local host = require("brasa.host.audio")
local mistake = require("brasa.mistake")
local session = require("brasa.audio.session")
local sift = require("brasa.sift")
local stages = require("brasa.scenes.stages")
local types = require("brasa.host.types")
local window = require("brasa.host.window")

---@class brasa.SoundSource
---@field voice number
---@field stage? brasa.Stage
---@field loops boolean
---@field at? { x: number, y: number }
---@field mortal boolean Whether `at` is an entity.
---@field near? number
---@field far? number

---@class brasa.audio.sources
local sources = {}

---Sources that have ended, to be used again.
---@type brasa.SoundSource[]
local spare = {}

---@param what string
---@param place any
function sources.check_place(what, place)
  if type(place) ~= "table" or type(place.x) ~= "number" or type(place.y) ~= "number" then
    mistake.wrong(what, "an entity, or a table with x and y", place)
  end
end

---How a place sounds to the listener.
---@param at { x: number, y: number }
---@param near? number
---@param far? number
---@param stage? brasa.Stage
---@return number reach The share of its volume that arrives.
---@return number pan
function sources.hear(at, near, far, stage)
  local width, height = window.size()
  local view = stage and stage.cameras[1]
  local listener, angle = session.listener or view, view and view.angle or 0
  local dx, dy = at.x - (listener and listener.x or width / 2), at.y - (listener and listener.y or height / 2)
  local distance = math.sqrt(dx * dx + dy * dy)
  if distance - distance ~= 0 then return 0, 0 end
  width = width / (view and view.zoom or 1)
  far = far or math.max(width, (near or 0) * 2)
  near = near or far / 4
  local reach = distance <= near and 1 or distance >= far and 0 or (far - distance) / (far - near)
  -- Close by it stays near the middle, so that passing the listener does not flip it from side to side.
  return reach, (dx * math.cos(angle) + dy * math.sin(angle)) / math.max(distance, far / 2, 1)
end

---Whether a source's voice goes on. One that has ended becomes a spare.
---@param source brasa.SoundSource
local function goes_on(source)
  if host.playback(source.voice) ~= "stopped" then return true end
  source.stage, source.at, spare[#spare + 1] = nil, nil, source
  return false
end

---@param voice number
---@param loops boolean
---@param options brasa.SoundOptions
function sources.add(voice, loops, options)
  local list = session.sources
  if #list >= types.AUDIO_EFFECT_LIMIT * 4 then sift(list, goes_on) end
  local source, at = spare[#spare] or {}, options.at
  spare[#spare] = nil
  source.voice, source.stage, source.loops, source.at = voice, stages.current, loops, at
  source.near, source.far = options.near, options.far
  local class = getmetatable(at)
  source.mortal = type(class) == "table" and class.__name == "entity"
  list[#list + 1] = source
end

function sources.update()
  local list = session.sources
  sift(list, goes_on)
  for index = 1, #list do
    local source = list[index]
    if source.loops and source.mortal and not entities.is_alive(source.at) then
      host.stop(source.voice)
    elseif source.at then
      local reach, pan = sources.hear(source.at, source.near, source.far, source.stage or stages.top)
      host.set_reach(source.voice, reach)
      host.set_pan(source.voice, pan)
    end
  end
end

---Stops the loops of a scene that ends. Its other sounds finish as they were last heard.
---@param stage brasa.Stage
function sources.leave(stage)
  for _, source in ipairs(session.sources) do
    if source.stage == stage then
      if source.loops then host.stop(source.voice) end
      source.stage, source.at = nil, nil
    end
  end
  local class = getmetatable(session.listener)
  if type(class) == "table" and class.scene == stage.scene then session.listener = nil end
end

return sources
