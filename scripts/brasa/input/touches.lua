-- The fingers on the screen and the gestures that they make. The mouse counts as a finger while its left button is down.

---@class brasa.touches
local touches = {}

local window = require("brasa.host.window")

---A tap lasts at most this long, and strays at most this share of the picture's height.
local TAP_SECONDS, TAP_REACH = 0.35, 0.02

---@class brasa.Touch
---@field id integer
---@field device? integer Until it lifts.
---@field phase "down"|"move"|"still"|"up"
---@field x number
---@field y number
---@field last_x number At the start of this step.
---@field last_y number
---@field start_x number
---@field start_y number
---@field age number
---@field strayed boolean Whether it has left its start too far to be a tap.
---@field spoilt boolean Whether it can make no tap, as when another finger has been down with it.

---@class brasa.Touches
---@field [integer] brasa.Touch Oldest first.
---@field serial integer
---@field tap_x? number
---@field tap_y? number

---@return brasa.Touches
function touches.new() return { serial = 0 } end

---Starts a step. A finger that came and went within the last one shows its "up" now.
---@param self brasa.Touches
---@param dt number
function touches.advance(self, dt)
  self.tap_x = nil
  for index = #self, 1, -1 do
    local touch = self[index]
    if touch.phase == "up" then table.remove(self, index) end
    touch.phase, touch.age = touch.device and "still" or "up", touch.age + dt
    touch.last_x, touch.last_y = touch.x, touch.y
  end
end

---@param self brasa.Touches
---@return brasa.Touch?
function touches.move(self, device, x, y)
  for _, touch in ipairs(self) do
    if touch.device == device then
      if touch.phase == "still" and (x ~= touch.x or y ~= touch.y) then touch.phase = "move" end
      local _, height = window.size()
      touch.x, touch.y = x, y
      touch.strayed = touch.strayed or (x - touch.start_x) ^ 2 + (y - touch.start_y) ^ 2 > (height * TAP_REACH) ^ 2
      return touch
    end
  end
end

---@param self brasa.Touches
function touches.finish(self, device, x, y)
  local touch = touches.move(self, device, x, y)
  if not touch then return end
  touch.device, touch.phase = nil, touch.phase == "down" and "down" or "up"
  if touch.age <= TAP_SECONDS and not touch.strayed and not touch.spoilt then
    self.tap_x, self.tap_y = x, y
  end
end

---@param self brasa.Touches
function touches.begin(self, device, x, y)
  local shared = false
  for _, other in ipairs(self) do
    if other.device == device then other.device = nil end
    if other.device then
      other.spoilt, shared = true, true
    end
  end
  self.serial = self.serial + 1
  self[#self + 1] = {
    id = self.serial,
    device = device,
    phase = "down",
    x = x,
    y = y,
    last_x = x,
    last_y = y,
    start_x = x,
    start_y = y,
    age = 0,
    strayed = false,
    spoilt = shared,
  }
end

---Keeps every finger that is down from making a tap.
---@param self brasa.Touches
function touches.spoil_taps(self)
  self.tap_x = nil
  for _, touch in ipairs(self) do
    touch.spoilt = true
  end
end

---Lifts every finger, with no tap.
---@param self brasa.Touches
function touches.cancel(self)
  touches.spoil_taps(self)
  for _, touch in ipairs(self) do
    if touch.device then touches.finish(self, touch.device, touch.x, touch.y) end
  end
end

---@param self brasa.Touches
---@return number? dx, number? dy, number? start_x, number? start_y
function touches.drag(self)
  local touch = self[1]
  if not touch or self[2] or not touch.strayed then return nil end
  return touch.x - touch.last_x, touch.y - touch.last_y, touch.start_x, touch.start_y
end

---@param self brasa.Touches
---@return number? scale, number? x, number? y
function touches.pinch(self)
  local first, second = self[1], self[2]
  if not second then return nil end
  local now = (first.x - second.x) ^ 2 + (first.y - second.y) ^ 2
  local before = (first.last_x - second.last_x) ^ 2 + (first.last_y - second.last_y) ^ 2
  return now > 0 and before > 0 and math.sqrt(now / before) or 1, (first.x + second.x) / 2, (first.y + second.y) / 2
end

return touches
