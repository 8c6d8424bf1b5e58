-- A camera: which part of the world a rectangle of the screen shows.

local color = require("brasa.color")
local fields = require("brasa.entities.fields")
local host = require("brasa.host.entities")
local mistake = require("brasa.mistake")
local timing = require("brasa.timing")
local window = require("brasa.host.window")

---A view of a scene's world. Its fields can be set at any time, and changes between ticks are drawn smoothly.
---@class brasa.Camera
---@field x number The point of the world at the centre of the view.
---@field y number
---@field zoom number Screen pixels for each of the world's; 1 by default.
---@field angle number Clockwise, in radians; the world appears to turn the other way.
---@field smoothing number Seconds in which following closes about two thirds of a gap; 0 by default.
---@field dead_zone? { w: number, h: number } Screen pixels around the centre in which the target moves freely.
---@field bounds? { x: number, y: number, w: number, h: number } The view stays inside this part of the world.
---@field viewport? { x: number, y: number, w: number, h: number } Its part of the screen; all of it by default.
---@field background? brasa.Color Clears its viewport first, as a minimap needs.
---@field target? { x: number, y: number } What it follows. Read-only.
local Camera = {}

---@class brasa.camera
local camera = {}

---The values of a camera's fields, and what only the engine sees.
---@class brasa.CameraState: brasa.Camera
---@field previous { x: number, y: number, zoom: number, angle: number, shake_x: number, shake_y: number }
---@field placed boolean Until it is, the world's 0, 0 stays at the top left whatever the window's shape.
---@field cut boolean Whether the next tick jumps to the target.
---@field target_x? number Where the target was after the last tick.
---@field target_y? number
---@field shake_x number
---@field shake_y number
---@field shake_strength number
---@field shake_left number Seconds.
---@field shake_length number

local poses, expect, abs, max, min = host.poses(), mistake.expect, math.abs, math.max, math.min

local function number(what, value) expect(what, "number", value) end

local function above_zero(what, value)
  if type(value) ~= "number" or not (value > 0 and value < math.huge) then
    mistake.wrong(what, "a number above 0", value)
  end
end

local function not_negative(what, value)
  if value ~= 0 then above_zero(what, value) end
end

local function size(what, value)
  if value == nil then return end
  expect(what, "table", value)
  not_negative("'w' in " .. what, value.w)
  not_negative("'h' in " .. what, value.h)
end

local function rectangle(what, value)
  size(what, value)
  if value == nil then return end
  number("'x' in " .. what, value.x)
  number("'y' in " .. what, value.y)
end

---@type table<string, fun(what: string, value: any)>
local CHECKS = {
  x = number,
  y = number,
  angle = number,
  zoom = above_zero,
  smoothing = not_negative,
  dead_zone = size,
  bounds = rectangle,
  viewport = rectangle,
  background = function(what, value)
    if value ~= nil then color.parts(value, what) end
  end,
}
local DESCRIPTIONS = {}
for name in pairs(CHECKS) do
  DESCRIPTIONS[name] = ("camera field '%s'"):format(name)
end

---@param self brasa.Camera
---@return brasa.CameraState
function camera.state_of(self)
  local class = getmetatable(self)
  if type(class) ~= "table" or class.__name ~= "camera" then
    mistake.wrong("camera", "a camera (call its methods with a colon)", self)
  end
  return class.state
end

local state_of = camera.state_of

---@param state brasa.CameraState
---@return number x, number y, number w, number h
function camera.viewport(state)
  local viewport = state.viewport
  if viewport then return viewport.x, viewport.y, viewport.w, viewport.h end
  local width, height = window.size()
  return 0, 0, width, height
end

---Half the width and height of the upright box around what the camera sees, in the world.
---@param state brasa.CameraState
local function reach(state)
  local _, _, width, height = camera.viewport(state)
  local cosine, sine = abs(math.cos(state.angle)), abs(math.sin(state.angle))
  return (cosine * width + sine * height) / 2 / state.zoom, (sine * width + cosine * height) / 2 / state.zoom
end

---Makes the present view the previous one too.
---@param state brasa.CameraState
function camera.remember(state)
  local previous = state.previous
  previous.x, previous.y, previous.zoom, previous.angle = state.x, state.y, state.zoom, state.angle
  previous.shake_x, previous.shake_y = state.shake_x, state.shake_y
end

---@param state brasa.CameraState
local function keep_origin(state)
  if state.placed then return end
  local _, _, width, height = camera.viewport(state)
  state.x, state.y = width / 2, height / 2
  state.previous.x, state.previous.y = state.x, state.y
end

---A view that is larger than its bounds is centred on them.
local function confine(centre, half, low, length)
  if half * 2 >= length then return low + length / 2 end
  return (min(max(centre, low + half), low + length - half))
end

---@param state brasa.CameraState
local function keep_in_bounds(state)
  local bounds = state.bounds
  if not bounds then return end
  local reach_x, reach_y = reach(state)
  state.x, state.y = confine(state.x, reach_x, bounds.x, bounds.w), confine(state.y, reach_y, bounds.y, bounds.h)
  state.placed = true
end

---Jumps to the target, if there is one, with no sliding.
---@param state brasa.CameraState
function camera.cut(state)
  local target = state.target
  if target then
    state.x, state.y = target.x, target.y
  end
  keep_origin(state)
  keep_in_bounds(state)
  camera.remember(state)
end

---The share of a gap that closes in `dt`, if about two thirds close in `seconds`.
---@param seconds number
---@param dt number
---@return number
function camera.share(seconds, dt) return seconds > 0 and 1 - math.exp(-dt / seconds) or 1 end

local function beyond(offset, free) return offset - min(max(offset, -free), free) end

---@param state brasa.CameraState
---@param target { x: number, y: number }
---@param dt number
local function approach(state, target, dt)
  local zone, cosine, sine = state.dead_zone, math.cos(state.angle), math.sin(state.angle)
  local gap_x, gap_y = target.x - state.x, target.y - state.y
  if zone then -- it is upright on the screen
    local across = beyond(gap_x * cosine + gap_y * sine, zone.w / 2 / state.zoom)
    local down = beyond(gap_y * cosine - gap_x * sine, zone.h / 2 / state.zoom)
    gap_x, gap_y = across * cosine - down * sine, across * sine + down * cosine
  end
  local share = camera.share(state.smoothing, dt)
  state.x, state.y = state.x + gap_x * share, state.y + gap_y * share
end

---Follows, shakes and keeps in bounds for one tick.
---@param state brasa.CameraState
---@param dt number
function camera.update(state, dt)
  state.shake_left = max(state.shake_left - dt, 0)
  -- Sines of unrelated rates look random, and leave the game's random numbers alone.
  local strength, phase = state.shake_strength * (state.shake_left / state.shake_length) ^ 2, state.shake_left
  state.shake_x, state.shake_y = strength * math.sin(phase * 131), strength * math.cos(phase * 103)

  local target, slot = state.target, fields.slots[state.target or state]
  local teleported = slot and (poses[slot].previous_x ~= state.target_x or poses[slot].previous_y ~= state.target_y)
  if target then
    number("'x' of the camera's target", target.x)
    number("'y' of the camera's target", target.y)
    state.target_x, state.target_y = target.x, target.y
    approach(state, target, dt)
  end
  keep_in_bounds(state)
  if state.cut or teleported then camera.cut(state) end
  state.cut = false
end

---The view as it is drawn: interpolated inside `draw`, and shaken.
---@param state brasa.CameraState
---@return number x, number y, number zoom, number angle
function camera.view(state)
  keep_origin(state)
  local previous, lag = state.previous, timing.lag
  local zoom = state.zoom + (previous.zoom - state.zoom) * lag
  local shake_x = state.shake_x + (previous.shake_x - state.shake_x) * lag
  local shake_y = state.shake_y + (previous.shake_y - state.shake_y) * lag
  local turn = (previous.angle - state.angle + math.pi) % (2 * math.pi) - math.pi
  local x, y = state.x + (previous.x - state.x) * lag, state.y + (previous.y - state.y) * lag
  return x + shake_x / zoom, y + shake_y / zoom, zoom, state.angle + turn * lag
end

local function read(self, key)
  local state = getmetatable(self).state
  if not CHECKS[key] and key ~= "target" then return Camera[key] end
  keep_origin(state)
  return state[key]
end

local function write(self, key, value)
  if not CHECKS[key] then mistake.unknown("camera field", key, CHECKS) end
  CHECKS[key](DESCRIPTIONS[key], value)
  local state = getmetatable(self).state
  keep_origin(state)
  state[key], state.placed = value, state.placed or key == "x" or key == "y"
end

local function configure(self, options)
  if options == nil then return end
  expect("camera options", "table", options)
  for key, value in pairs(options) do
    self[key] = value
  end
end

---@param options? table Values for its fields.
---@return brasa.Camera
---@return brasa.CameraState
function camera.new(options)
  local state = { x = 0, y = 0, zoom = 1, angle = 0, smoothing = 0, previous = {}, placed = false, cut = false }
  state.shake_x, state.shake_y, state.shake_strength, state.shake_left, state.shake_length = 0, 0, 0, 0, 1
  local self = setmetatable({}, { __name = "camera", __index = read, __newindex = write, state = state })
  configure(self, options)
  camera.cut(state)
  return self, state
end

---Jumps to an entity, or anything with `x` and `y`, and follows it from then on. `nil` stops following.
---@param target? { x: number, y: number }
---@param options? table Values for the camera's fields, such as `smoothing`, `dead_zone` and `bounds`.
function Camera:follow(target, options)
  local state = state_of(self)
  if target ~= nil then
    expect("camera target", "table", target)
    number("'x' of the camera's target", target.x)
    number("'y' of the camera's target", target.y)
  end
  configure(self, options)
  if target == state.target then return end
  keep_origin(state)
  state.target, state.cut, state.placed = target, target ~= nil, true
  if target then camera.cut(state) end
end

---Puts the centre of the view at `x, y` with no sliding.
---@param x number
---@param y number
function Camera:teleport(x, y)
  local state = state_of(self)
  self.x, self.y = x, y
  keep_in_bounds(state)
  camera.remember(state)
end

---The point of the world that shows at a point of the screen, such as the pointer.
---@param x number
---@param y number
---@return number x
---@return number y
function Camera:to_world(x, y)
  number("argument 'x' of camera:to_world", x)
  number("argument 'y' of camera:to_world", y)
  local left, top, width, height = camera.viewport(state_of(self))
  local centre_x, centre_y, zoom, angle = camera.view(state_of(self))
  local across, down = (x - left - width / 2) / zoom, (y - top - height / 2) / zoom
  local cosine, sine = math.cos(angle), math.sin(angle)
  return centre_x + across * cosine - down * sine, centre_y + across * sine + down * cosine
end

---The point of the screen at which a point of the world shows.
---@param x number
---@param y number
---@return number x
---@return number y
function Camera:to_screen(x, y)
  number("argument 'x' of camera:to_screen", x)
  number("argument 'y' of camera:to_screen", y)
  local left, top, width, height = camera.viewport(state_of(self))
  local centre_x, centre_y, zoom, angle = camera.view(state_of(self))
  local across, down, cosine, sine = (x - centre_x) * zoom, (y - centre_y) * zoom, math.cos(angle), math.sin(angle)
  return left + width / 2 + across * cosine + down * sine, top + height / 2 + down * cosine - across * sine
end

---The upright rectangle of the world that holds all that the camera sees.
---@return number x
---@return number y
---@return number w
---@return number h
function Camera:visible_area()
  local x, y = camera.view(state_of(self))
  local reach_x, reach_y = reach(state_of(self))
  return x - reach_x, y - reach_y, reach_x * 2, reach_y * 2
end

---Sets the zoom while the point of the world at the screen's `x, y` stays there.
---@param zoom number
---@param x number
---@param y number
function Camera:zoom_at(zoom, x, y)
  local before_x, before_y = Camera.to_world(self, x, y)
  self.zoom = zoom
  local after_x, after_y = self:to_world(x, y)
  self.x, self.y = self.x + before_x - after_x, self.y + before_y - after_y
end

---Shakes the view, dying away. A weaker shake does not cut a stronger one short.
---@param strength number The largest jolt, in screen pixels.
---@param seconds? number 0.3 by default.
function Camera:shake(strength, seconds)
  local state = state_of(self)
  seconds = seconds or 0.3
  not_negative("argument 'strength' of camera:shake", strength)
  above_zero("argument 'seconds' of camera:shake", seconds)
  if strength < state.shake_strength * (state.shake_left / state.shake_length) ^ 2 then return end
  state.shake_strength, state.shake_left, state.shake_length = strength, seconds, seconds
end

return camera
