-- The plugin "audio": a sound that comes from an entity, as a component.

local audio = require("brasa.audio")
local stages = require("brasa.scenes.stages")

local sound = require("brasa.components").handle("sound")

---By slot, its voice and what that was started with.
---@type table<integer, { voice: brasa.Voice, path: string, loop: boolean, near: number, far: number }>
local started = {}

local function stop(_, slot, dying)
  local known = started[slot]
  if known and (known.loop or not dying) then known.voice:stop() end
  started[slot] = nil
end

local function positive(number) return number > 0 and number or nil end

---@param entity brasa.Entity
---@param slot integer
local function start(entity, slot)
  stop(entity, slot)
  local known = { path = sound.path[slot], loop = sound.loop[slot], near = sound.near[slot], far = sound.far[slot] }
  if known.path == "" then return end
  local options = { at = entity, volume = sound.volume[slot], pitch = sound.pitch[slot], loop = known.loop }
  options.near, options.far = positive(known.near), positive(known.far)
  local current = stages.current
  stages.current = getmetatable(entity).stage
  local ok, voice = pcall(audio.play, known.path, options)
  stages.current = current
  if not ok then error(voice, 0) end
  known.voice, started[slot] = voice, known
end

local function is_playing(slot) return started[slot] ~= nil and started[slot].voice:is_playing() end

---A playing sound starts again if what it was started with has changed.
local function follow(entity, slot)
  local known = started[slot]
  if not is_playing(slot) then return end
  local same = known.path == sound.path[slot] and known.loop == sound.loop[slot]
  if not same or known.near ~= sound.near[slot] or known.far ~= sound.far[slot] then return start(entity, slot) end
  known.voice:set_volume(sound.volume[slot])
  known.voice:set_pitch(sound.pitch[slot])
end

local function validate(values)
  if values.path ~= "" then audio.load(values.path) end
  if values.volume < 0 or values.volume > 1 then return "its 'volume' must be from 0 to 1" end
  if values.pitch < 1 / 16 or values.pitch > 16 then return "its 'pitch' must be from 1/16 to 16" end
end

---@type brasa.Plugin
return {
  components = {
    sound = {
      path = "string",
      volume = "f64",
      pitch = "f64",
      loop = "bool",
      near = "f32",
      far = "f32",
      autoplay = "bool",
      playing = {
        type = "bool",
        get = is_playing,
        set = function(slot, value, entity) (value and start or stop)(entity, slot) end,
      },
    },
  },
  config = {
    defaults = { sound = { volume = 1, pitch = 1, autoplay = true } },
    validations = { sound = validate },
    hooks = {
      sound = {
        add = function(entity, slot)
          if sound.autoplay[slot] and not started[slot] then start(entity, slot) end
        end,
        change = follow,
        remove = stop,
      },
    },
  },
}
