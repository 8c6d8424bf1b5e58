-- Fades the picture out, lets the change of scene happen, and fades it in again.

local color = require("brasa.color")
local director = require("brasa.scenes.director")
local gfx = require("brasa.gfx")
local stages = require("brasa.scenes.stages")
local timing = require("brasa.timing")
local window = require("brasa.host.window")

jit.off(true, true) -- this runs once a tick, so compiling it would only make frames uneven

---@class brasa.fades
---@field is_leaving boolean Whether a change of scene is waiting for the picture to go.
local fades = { is_leaving = false }

---How much of the picture is covered, from 0 to `length` ticks, now and a tick ago.
local cover, last_cover, length = 0, 0, 1
local shade = { 0, 0, 0 }

local function hold()
  fades.is_leaving = cover < length
  if not fades.is_leaving then director.hold = nil end
  return fades.is_leaving
end

---Makes a change of scene that is asked for in this tick fade.
---@param seconds number Out and in together.
---@param to brasa.Color
function fades.start(seconds, to)
  local parts = { color.parts(to, "colour of ui.fade") }
  if fades.is_leaving or not stages.top then return end
  local ticks = math.max(timing.ticks_in(seconds / 2), 1)
  cover, last_cover = math.floor(cover / length * ticks), last_cover / length * ticks
  length, shade, director.hold = ticks, parts, hold
end

---Whether a fade has been asked for, with no change of scene to wait for it.
local function is_alone() return director.hold == hold and not fades.is_leaving end

function fades.update()
  if is_alone() then
    cover, director.hold = length, nil
  end
  last_cover, cover = cover, math.max(cover + (fades.is_leaving and 1 or -1), 0)
end

function fades.draw()
  local shown = is_alone() and length or cover + (last_cover - cover) * timing.lag
  if shown <= 0 then return end
  gfx.layer("overlay")
  gfx.color(shade[1], shade[2], shade[3], shown / length * shade[4])
  gfx.rect(0, 0, window.size())
end

function fades.reset()
  if director.hold == hold then director.hold = nil end
  cover, last_cover, fades.is_leaving = 0, 0, false
end

return fades
