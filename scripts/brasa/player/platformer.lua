-- The controller for games that are seen from the side.

local components = require("brasa.components")
local events = require("brasa.events")
local gravity_of = require("brasa.physics.gravity")
local input = require("brasa.input")
local mistake = require("brasa.mistake")
local steering = require("brasa.player.steering")

---@class brasa.player.platformer
local platformer = { STATES = { idle = 0, run = 1, jump = 2, fall = 3, swim = 4 } }

local own, STATES = components.handle("platformer"), platformer.STATES
local abs, min, max, sqrt = math.abs, math.min, math.max, math.sqrt

---Timers are compared with this, not 0, so that rounding does not add a tick to them.
local INSTANT = 1e-6

---It swims while this share of it is under water, and can leap out up to the second.
local SWIMS_FROM, LEAPS_UNTIL = 0.35, 0.95

---How much of it is under water, without waking that plugin.
local function wetness(entity) return components.is_declared("submerged") and entity:get("submerged.share") or 0 end

---The speed from which a body rises exactly `height`, given that each tick adds gravity before it moves.
local function speed_to_rise(height, gravity, dt)
  local half_tick = gravity * dt / 2
  return half_tick + sqrt(half_tick * half_tick + 2 * gravity * height)
end

---@return number strength
---@return integer down 1, or -1 if it falls upward.
local function gravity_on(entity)
  local body = entity.body
  if not body then mistake.raise("a '%s' has the component 'platformer', so it needs a body", entity.kind) end
  local gravity = gravity_of(entity.scene) * body.gravity_scale
  return abs(gravity), gravity < 0 and -1 or 1
end

local function stands(entity, down)
  if down > 0 then return entity.on_floor end
  return entity.on_ceiling
end

---Reads the jump, and returns whether it is held.
local function read_jump(slot, dt)
  local action, held = own.jump[slot], own.wish_jump[slot]
  local pressed = held and not own.held[slot]
  if action ~= "" then
    local player = steering.player(own, slot)
    held, pressed = input.held(action, player), input.pressed(action, player)
  end
  own.buffer_left[slot] = pressed and own.jump_buffer[slot] + dt or max(own.buffer_left[slot] - dt, 0)
  own.wish_jump[slot], own.held[slot] = held, held
  return held
end

local function run(entity, slot, x, grounded, dt)
  local wanted, vx = x * own.speed[slot], entity.vx
  local slowing = x == 0 or wanted * vx < 0
  local rate = slowing and own.braking[slot] or own.acceleration[slot]
  if x ~= 0 and slowing then rate = max(rate, own.acceleration[slot]) end
  steering.approach(entity, wanted, entity.vy, rate * (grounded and 1 or own.air_control[slot]) * dt)
end

local function jump(entity, slot, gravity, down, dt)
  entity.vy = -down * speed_to_rise(own.jump_height[slot], gravity, dt)
  own.buffer_left[slot], own.coyote_left[slot], own.rising[slot], own.risen[slot] = 0, 0, true, 0
  local on_jump = mistake.callback(entity, "on_jump")
  if on_jump then on_jump(entity) end
  events.emit("player:jump", entity)
end

---Cuts a jump short once it is let go, and makes the way down quicker than the way up.
local function fly(entity, slot, held, gravity, down, dt)
  local fall = entity.vy * down
  if fall >= 0 then own.rising[slot] = false end
  if own.rising[slot] and not held then
    local rest = max(own.min_jump_height[slot] - own.risen[slot], own.min_jump_height[slot] / 4)
    fall, own.rising[slot] = max(fall, -speed_to_rise(rest, gravity, dt)), false
  end
  if own.rising[slot] then own.risen[slot] = own.risen[slot] - (fall + gravity * dt) * dt end
  if fall > 0 then fall = min(fall + gravity * (own.fall_gravity[slot] - 1) * dt, own.max_fall[slot] - gravity * dt) end
  entity.vy = fall * down
end

---Steering up or down overcomes the water's lift, so that it can dive.
local function swim(entity, slot, x, y, gravity, dt)
  local speed, change = own.swim_speed[slot], own.acceleration[slot] * dt
  steering.approach(entity, x * speed, entity.vy, change / 2)
  if y ~= 0 then steering.approach(entity, entity.vx, y * speed, change + gravity * dt) end
end

---Turns the input into velocity, before bodies move.
---@param entity brasa.Entity
---@param slot integer
---@param dt number
function platformer.control(entity, slot, dt)
  local gravity, down = gravity_on(entity)
  local x, y = steering.wish(own, slot)
  local held, grounded, wet = read_jump(slot, dt), stands(entity, down), wetness(entity)
  local swims = wet >= SWIMS_FROM and not own.rising[slot] and own.swim_speed[slot] > 0
  if x ~= 0 then own.facing[slot] = x > 0 and 1 or -1 end
  if (grounded and not swims) or (swims and wet <= LEAPS_UNTIL) then
    own.coyote_left[slot], own.air_jumps_used[slot] = own.coyote_time[slot] + dt, 0
  else
    own.coyote_left[slot] = max(own.coyote_left[slot] - dt, 0)
  end

  if swims then
    swim(entity, slot, x, held and y == 0 and wet > LEAPS_UNTIL and -1 or y, gravity, dt)
  else
    -- Holding a diagonal on the keys runs as fast as holding a side.
    run(entity, slot, x == 0 and 0 or x * min(sqrt(x * x + y * y) / abs(x), sqrt(2)), grounded, dt)
  end

  -- Down and jump drops through a one-way floor. On any other, the buffer makes it a jump on the next tick.
  local dropping = own.buffer_left[slot] > INSTANT and grounded and y * down > 0.5 and not own.dropping[slot]
  if own.dropping[slot] and not grounded then
    own.buffer_left[slot], own.coyote_left[slot] = 0, 0
  end
  own.dropping[slot] = dropping
  if dropping then
    entity:drop_through()
    own.buffer_left[slot] = own.buffer_left[slot] + dt
  elseif own.buffer_left[slot] > INSTANT and own.coyote_left[slot] > INSTANT then
    jump(entity, slot, gravity, down, dt)
  elseif own.buffer_left[slot] > INSTANT and not swims and own.air_jumps_used[slot] < own.air_jumps[slot] then
    own.air_jumps_used[slot] = own.air_jumps_used[slot] + 1
    jump(entity, slot, gravity, down, dt)
  end
  if not swims or own.rising[slot] then fly(entity, slot, held, gravity, down, dt) end
  own.fall_speed[slot] = entity.vy * down + gravity * dt
end

---Notes what it is doing, after bodies have moved.
---@param entity brasa.Entity
---@param slot integer
function platformer.observe(entity, slot)
  local _, down = gravity_on(entity)
  local before, state = own.state[slot], STATES.fall
  if wetness(entity) >= SWIMS_FROM and not own.rising[slot] and own.swim_speed[slot] > 0 then
    state = STATES.swim
  elseif stands(entity, down) then
    state = abs(entity.vx) > 1 and STATES.run or STATES.idle
  elseif entity.vy * down < 0 then
    state = STATES.jump
  end
  own.state[slot] = state
  if state <= STATES.run and (before == STATES.jump or before == STATES.fall) then
    local speed = max(own.fall_speed[slot], 0)
    local on_land = mistake.callback(entity, "on_land")
    if on_land then on_land(entity, speed) end
    events.emit("player:land", entity, speed)
  end
end

return platformer
