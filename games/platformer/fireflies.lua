-- The game's own plugin. Fireflies hover until a keeper comes near, follow it, and settle in a roost that it passes.

local brasa = require("brasa")
local gfx, random = brasa.gfx, brasa.random

local WILD, FOLLOWING, HOMING = 0, 1, 2

local firefly, keeper, roost

local function follows(slot, leader) return firefly.state[slot] == FOLLOWING and firefly.leader[slot] == leader:get_id() end

local function gather(scene, leader, own)
  for fly, slot in scene:query("firefly"):each() do
    if firefly.state[slot] == WILD and firefly.shy[slot] <= 0 and fly:distance_to(leader) < keeper.reach[own] then
      firefly.state[slot], firefly.leader[slot], keeper.count[own] = FOLLOWING, leader:get_id(), keeper.count[own] + 1
      brasa.events.emit("firefly:joined", fly, leader)
    end
  end
end

local function deliver(scene, leader, own, place, at)
  if keeper.count[own] < roost.needs[at] - roost.promised[at] then return end
  for _, slot in scene:query("firefly"):each() do
    if roost.promised[at] < roost.needs[at] and follows(slot, leader) then
      firefly.state[slot], firefly.leader[slot] = HOMING, place:get_id()
      roost.promised[at], keeper.count[own] = roost.promised[at] + 1, keeper.count[own] - 1
    end
  end
end

local function settle(fly, place)
  local at = place:get_slot()
  roost.has[at] = roost.has[at] + 1
  fly:die()
  if roost.has[at] == roost.needs[at] then brasa.events.emit("roost:filled", place) end
end

local function flutter(scene, fly, slot, dt)
  local x, y, leader = firefly.home_x[slot], firefly.home_y[slot], scene:entity(firefly.leader[slot])
  local phase, range, pull, orbit = firefly.age[slot] * (1.5 + x % 7 / 6) + x + y, 6, 14 + x % 11, 34 + y % 31
  if leader and firefly.state[slot] == HOMING then
    x, y = leader.x, leader.y - roost.height[leader:get_slot()]
    if math.abs(fly.x - x) + math.abs(fly.y - y) < 16 then return settle(fly, leader) end
  elseif leader then
    x, y, range = leader.x, leader.y - 48, orbit
  end
  fly.vx = fly.vx + ((x + math.cos(phase) * range - fly.x) * pull - fly.vx * 6) * dt
  fly.vy = fly.vy + ((y + math.sin(phase * 1.3) * range * 0.7 - fly.y) * pull - fly.vy * 6) * dt
  firefly.age[slot], firefly.shy[slot] = firefly.age[slot] + dt, firefly.shy[slot] - dt
end

local function update(_, dt, scene)
  for leader, own in scene:query("keeper"):each() do
    gather(scene, leader, own)
    for place, at in scene:query("roost"):each() do
      if leader:distance_to(place) < roost.reach[at] then deliver(scene, leader, own, place, at) end
    end
  end
  for fly, slot in scene:query("firefly"):each() do
    flutter(scene, fly, slot, dt)
  end
end

local function draw(self)
  local glow, pulse = gfx.image("art/glow.png"), math.sin(firefly.age[self:get_slot()] * 5 + self.x * 0.02)
  local size = firefly.state[self:get_slot()] == WILD and 1 or 0.5
  gfx.blend("add")
  gfx.color("#c8ff50", (0.75 + pulse * 0.2) * size)
  gfx.draw(glow, self.x, self.y, 0, 0.6 * size, 0.6 * size, 48, 48)
  gfx.color("#ffffd0")
  gfx.circle(self.x, self.y, (3 + pulse * 0.4) * size)
end

brasa.plugin {
  name = "fireflies",
  components = {
    firefly = { state = "u8", home_x = "f32", home_y = "f32", leader = "entity", shy = "f32", age = "f32" },
    keeper = { reach = "f32", count = "u16" },
    roost = { reach = "f32", needs = "u16", promised = "u16", has = "u16", height = "f32" },
  },
  recipes = { firefly = { components = { "firefly" }, layer = "effect", draw = draw } },
  systems = { { name = "fireflies", group = "fixed", after = "entities", before = "movement", update = update } },
  config = {
    defaults = { keeper = { reach = 42 }, roost = { reach = 90, needs = 5 } },
    enums = { firefly = { state = { wild = WILD, following = FOLLOWING, homing = HOMING } } },
    validations = {
      roost = function(values) return values.needs > 0 or "a roost needs at least one firefly" end,
    },
    parsers = {
      fireflies = function(element)
        local row, list = element:read { x = 0, y = 0, dx = 0, dy = 0, arc = 0, count = 3 }, {}
        for index = 1, row.count do
          local along = (index - 1) / math.max(row.count - 1, 1)
          local x, y = row.x + row.dx * along, row.y + row.dy * along - row.arc * 4 * along * (1 - along)
          list[index] =
            { name = "firefly", attributes = { x = x, y = y, ["firefly.home_x"] = x, ["firefly.home_y"] = y } }
        end
        return list
      end,
    },
  },
}

firefly, keeper, roost = brasa.component("firefly"), brasa.component("keeper"), brasa.component("roost")

local fireflies = {}

---Frightens up to `count` of a keeper's fireflies away, to hover above `x, y`.
function fireflies.scatter(leader, count, x, y)
  local own = leader:get_slot()
  for fly, slot in leader.scene:query("firefly"):each() do
    if count > 0 and follows(slot, leader) then
      firefly.state[slot], firefly.leader[slot], firefly.shy[slot] = WILD, 0, 1.2
      firefly.home_x[slot], firefly.home_y[slot] = x + random.number(-70, 70), y - random.number(70, 110)
      fly.vx, fly.vy = random.number(-700, 700), random.number(-700, 0)
      count, keeper.count[own] = count - 1, keeper.count[own] - 1
    end
  end
end

return fireflies
