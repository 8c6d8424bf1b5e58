local brasa, start = require("brasa"), require("spec.support.arena")

local TICKS, TOLERANCE = 150, 1e-5

---How deep a dynamic body is in another body, which may be a ramp. It is negative if they are apart.
local function depth(mover, other)
  local a, b, dx, dy = mover.body, other.body, mover.x - other.x, mover.y - other.y
  local deep = math.min((a.w + b.w) / 2 - math.abs(dx), (a.h + b.h) / 2 - math.abs(dy))
  if not b.slope then return deep end
  local corner_x = (b.slope == "up" and dx or -dx) + a.w / 2
  return math.min(deep, (corner_x * b.h + (dy + a.h / 2) * b.w) / math.sqrt(b.w ^ 2 + b.h ^ 2))
end

---Plays a random closed room, in which `check(movers, all)` is called before each tick and what it returns after it.
---Gives a hash of the whole run.
local function play(seed, features, check)
  local random = brasa.random.new(seed)
  local arena, all, movers, platforms, hash = start(random:choice { 0, 900, 900, -500 }), {}, {}, {}, 0
  -- Half of the rooms lie on a grid, where faces and corners meet exactly.
  local unit = seed % 2 == 0 and 8 or 0.001
  local function length(low, high) return math.max(1, math.floor(random:number(low, high) / unit)) * unit end
  local function add(body, largest, list)
    table.insert(all, arena.box(length(0, 200), length(0, 200), length(1, largest), length(1, largest), body))
    table.insert(list or {}, all[#all])
  end
  for _, edge in ipairs { -1, 260 } do
    table.insert(all, arena.box(edge, -1, 1, 262))
    table.insert(all, arena.box(-1, edge, 262, 1))
  end
  for index = 1, 12 do
    add({ one_way = index % 6 == 0, slope = features.slopes and random:choice { false, "down", "up" } }, 50)
    if features.platforms and index <= 3 then add({ type = "kinematic", one_way = index == 3 }, 50, platforms) end
  end
  for _ = 1, 14 do
    local lively = features.lively and random:chance(0.5)
    add(
      { type = "dynamic", bounce = lively and random:choice { 0, 0.6, 1 } or 0, nudge = lively and 3 or 0 },
      20,
      movers
    )
  end
  local verify
  arena.step(TICKS, function()
    for _, mover in ipairs(movers) do
      local speed = random:choice { 0, 60, 480, 6000, 1e6 }
      if random:chance(0.2) then mover.vx = random:choice { -1, 1, random:number(-1, 1) } * speed end
      if random:chance(0.1) then mover.vy = random:choice { -1, 1, random:number(-1, 1) } * speed end
    end
    for _, platform in ipairs(platforms) do
      if random:chance(0.2) then
        platform.vx, platform.vy = (length(0, 260) - platform.x) * 3, (length(0, 260) - platform.y) * 3
      end
    end
    verify = check and check(movers, all, arena.scene.gravity)
  end, function(tick)
    local fault = verify and verify()
    if fault then error(("seed %d, tick %d: %s"):format(seed, tick, fault)) end
    for _, mover in ipairs(movers) do
      for _, value in ipairs { mover.x, mover.y, mover.vx, mover.vy } do
        hash = (hash * 31 + math.floor(math.frexp(value) * 2 ^ 52) % 2147483647) % 2147483647
      end
    end
  end)
  return hash
end

local EVERYTHING, SEEDS = { slopes = true, platforms = true, lively = true }, 12

describe("whatever the velocities", function()
  it("no body ends a tick inside a solid that it started outside, or leaves the room", function()
    for seed = 1, SEEDS do
      play(seed, EVERYTHING, function(movers, all)
        local apart = {}
        for _, mover in ipairs(movers) do
          for _, other in ipairs(all) do
            if other ~= mover and not other.body.one_way and depth(mover, other) <= 1e-6 then
              apart[#apart + 1], apart[#apart + 2] = mover, other
            end
          end
        end
        return function()
          for index = 1, #apart, 2 do
            local mover, other = apart[index], apart[index + 1]
            local deep = depth(mover, other)
            if deep > TOLERANCE then return ("%g px inside a %s body"):format(deep, other.body.type) end
            if math.max(math.abs(mover.x - 130), math.abs(mover.y - 130)) > 130 then return "outside the room" end
          end
        end
      end)
    end
  end)

  it("none moves farther than its own speed and those of its carriers allow", function()
    for seed = 1, SEEDS do
      play(seed, { platforms = seed % 3 > 0 }, function(movers, all, gravity)
        local function reach(each)
          return math.sqrt(each.vx ^ 2 + (each.vy + (each.body.type == "dynamic" and gravity / 60 or 0)) ^ 2) / 60
        end
        -- A platform may push it along each axis in turn. A body carries it if it is underneath, at any depth.
        local pushes = 0
        for _, other in ipairs(all) do
          if other.body.type == "kinematic" then pushes = pushes + (math.abs(other.vx) + math.abs(other.vy)) / 60 end
        end
        local function carried(mover)
          local most = 0
          for _, other in ipairs(movers) do
            local below = (other.y - mover.y) * (gravity < 0 and -1 or 1) - (mover.body.h + other.body.h) / 2
            if gravity ~= 0 and math.abs(below) < TOLERANCE and depth(mover, other) > -TOLERANCE then
              most = math.max(most, reach(other) * math.sqrt(2) + carried(other))
            end
          end
          return most
        end
        local before = {}
        for index, mover in ipairs(movers) do
          before[index] = { mover.x, mover.y, reach(mover) + carried(mover) + pushes }
        end
        return function()
          for index, mover in ipairs(movers) do
            local x, y, limit = unpack(before[index])
            local went = math.sqrt((mover.x - x) ^ 2 + (mover.y - y) ^ 2)
            if went > limit + TOLERANCE then return ("went %g px of %g"):format(went, limit) end
          end
        end
      end)
    end
  end)

  it("the same seed gives the same hash, and another seed another", function()
    local hash = play(7, EVERYTHING)
    assert.not_equal(hash, play(9, EVERYTHING))
    assert.equal(hash, play(7, EVERYTHING))
  end)
end)
