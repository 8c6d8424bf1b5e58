local brasa, start, test = require("brasa"), require("spec.support.yard"), require("brasa.test")
local process, rewind = require("spec.support.process"), require("brasa.rewind")
local supervisor = require("brasa.supervisor")

local function heap(yard)
  local list = yard.bridge(6)
  yard.box(-100, 60, 400, 20)
  for index = 1, 40 do
    list[#list + 1] = yard.rigid(index * 37 % 120, -index * 9, index % 2 == 0 and { radius = 6, bounce = 0.4 } or nil)
  end
  list[#list + 1] = yard.body(60, -500)
  return list
end

local function places(list)
  local found = {}
  for index, entity in ipairs(list) do
    found[index] = { entity.x, entity.y, entity.angle }
  end
  return found
end

describe("a run with rigid bodies", function()
  it("is the same each time", function()
    local results = {}
    for run = 1, 2 do
      local yard = start(600)
      local list = heap(yard)
      yard.step(200)
      results[run] = places(list)
      yard.game:stop()
    end
    assert.same(results[1], results[2])
  end)

  it("rewinds, and comes to the same to the last bit", function()
    local game = test.start({
      ["main.lua"] = [[require("brasa").scene("level", { gravity = 600, update = function(self)
        local ticks = require("brasa").time.ticks()
        if ticks == 1 then self:spawn("rigid", { y = 100, size = { 500, 20 }, ["rigid.type"] = "static" }) end
        if ticks % 5 == 0 then self.last = self:spawn("rigid", { x = math.random(40), ["rigid.spin"] = 1 }) end
        if ticks % 50 == 0 then self:spawn("joint", { y = -20, ["joint.type"] = "rope", ["joint.a"] = self.last }) end
        if ticks % 70 == 0 then self.last:die() end
      end })]],
    }, { tools = true, rewind = true })
    local function go_to(tick)
      rewind.seek(tick)
      game:step_until(function() return not supervisor.task end)
      local list = {}
      for entity in game:scene():each("rigid") do
        table.insert(list, entity)
      end
      return places(list)
    end
    game:step(200)
    local first = go_to(200)
    assert.is_true(#go_to(90) < #first - 15)
    assert.same(first, go_to(200))
  end)

  it("carries on with its spin and its joints' points", function()
    local game = test.start(function()
      brasa.setup { id = "rigid", width = 64, height = 64 }
      brasa.scene("level", {
        carry_on = true,
        enter = function(self)
          local arm = self:spawn("rigid", { x = 20, vy = 40, ["rigid.spin"] = 2, ["rigid.radius"] = 4 })
          self:spawn("joint", { ["joint.a"] = arm })
        end,
      })
    end)
    game:step(30)
    game:restart()
    game:step(30)
    local arm = game:scene():first("rigid")
    assert.equal(1, game:scene():count("joint"))
    assert.near(2, arm.angle, 0.04)
    assert.near(20 * math.cos(arm.angle), arm.x, 0.1)
    assert.near(20 * math.sin(arm.angle), arm.y, 0.1)
  end)

  it("lets a pile of 300 fall asleep", function()
    local yard, last = start(600), nil
    yard.floor()
    yard.box(-20, -400, 20, 400)
    yard.box(300, -400, 20, 400)
    for index = 0, 299 do
      local x, y = index % 19 * 15 + 10 + index * 7 % 3, -8 - math.floor(index / 19) * 15
      last = yard.rigid(x, y, index % 2 == 0 and { size = 12 } or { radius = 6, spin_damping = 1 })
    end
    yard.step(480)
    assert.is_true(last:get("rigid.asleep"))
  end)

  it("keeps each scene's bodies apart, and frees them with it", function()
    local game = test.start(function()
      brasa.scene("level", {
        gravity = 600,
        enter = function(self)
          self.bob = self:spawn("rigid", { y = 10 })
          self:spawn("joint", { ["joint.type"] = "rope", ["joint.a"] = self.bob, ["joint.length"] = 30 })
        end,
      })
    end)
    for _, change in ipairs { brasa.push, brasa.push, brasa.pop, brasa.pop, brasa.switch, brasa.switch } do
      change(change ~= brasa.pop and "level" or nil)
      game:step(60)
      assert.near(0, game:scene().bob.x, 1e-9)
      assert.near(30, game:scene().bob.y, 0.05)
    end
  end)

  -- Plays ten pushed bodies on rods in a process of its own. `update` is the body of the scene's.
  local function play_rods(update, frames)
    local source = [[local brasa, used, least = require("brasa"), 0, math.huge
      brasa.setup { width = 16, height = 16 }
      brasa.entity("bob", { components = { "rigid" }, update = function(self) self:apply_force(1, 1, 2, 3) end })
      local Level = brasa.scene("level", { gravity = 600 })
      function Level:enter()
        for x = 0, 9 do
          self:spawn("joint", { ["joint.type"] = "rod", ["joint.a"] = self:spawn("bob", { x = x * 20 }) })
        end
      end
      function Level:update() %s end]]
    return process.play({ ["main.lua"] = source:format(update) }, "--frames", frames)
  end

  it("prints nothing of the library's", function()
    local update = 'if brasa.time.ticks() == 50 then print(self:count("joint")) end'
    assert.same({ code = 0, output = "10\n", errors = "" }, play_rods(update, "60"))
  end)

  it("allocates nothing in a steady frame", function()
    local update = [[
      if brasa.time.ticks() > 900 then least = math.min(least, math.abs(collectgarbage("count") - used)) end
      if brasa.time.ticks() == 950 then print(least) end
      used = collectgarbage("count")]]
    assert.same({ code = 0, output = "0\n", errors = "" }, play_rods(update, "960"))
  end)

  it("keeps every number finite, whatever is thrown at it", function()
    for seed = 1, tonumber(os.getenv("RIGID_SEEDS")) or 4 do
      local yard, list = start(600), {}
      math.randomseed(seed)
      local function pick(options) return options[math.random(#options)] end
      local function wild() return pick { 0, 0, 1, -1, 8, 16, 1e-9, 1e4, -1e9, 1e300, math.random() * 40 } end
      local function size() return pick { 0.2, 1, 16, 16, 1e5 } end
      yard.floor()
      yard.scene:load_map { tile = 16, rows = { "#.#", "###" }, legend = { ["#"] = { solid = true }, ["."] = {} } }
      local actions = {
        function()
          list[#list + 1] = yard.rigid(wild(), wild(), {
            w = size(),
            h = size(),
            radius = pick { 0, 0, size() },
            points = pick { false, false, { 0, 0, size(), 0, 0, 16 }, { 900, 0, 901, 0, 901, 1 } },
            mass = pick { 0, 1e-300, 1e15 },
            type = pick { "dynamic", "dynamic", "static", "kinematic" },
            fixed_rotation = math.random() < 0.2,
            sensor = math.random() < 0.1,
            bounce = pick { 0, 1 },
            friction = pick { 0, 1e6 },
          }, { angle = wild() })
        end,
        function(a, b)
          local kind = pick { "pivot", "weld", "slider", "rod", "rope", "spring" }
          local values =
            { type = kind, a = a, b = a ~= b and b or nil, frequency = 1e9, motor_torque = pick { 0, 1e30 } }
          values.a_x, values.max = pick { 0, 1e9 }, pick { 0, 1e9 }
          yard.joint(wild(), wild(), values)
        end,
        function(a) a:apply_impulse(wild(), wild(), wild(), wild()) end,
        function(a) a:apply_force(wild(), wild(), wild(), wild()) end,
        function(a) a[pick { "x", "y", "vx", "vy", "angle" }] = wild() end,
        function(a) a:set("rigid.spin", wild()) end,
        function() yard.body(wild(), wild(), { vx = wild() }, { w = size(), h = size() }) end,
        function() return #list > 8 and table.remove(list, math.random(#list)):die() end,
      }
      actions[1]()
      yard.step(
        120,
        function() pick { actions[1], pick(actions), pick(actions) }(pick(list), pick { false, pick(list) }) end,
        function()
          for _, entity in ipairs(list) do
            local speed = entity:get("rigid.type") == 2 and 0 or entity.vx + entity.vy -- a static one ignores it
            assert(math.abs(entity.x + entity.y + speed + entity:get("rigid.spin")) < 1e10, "seed " .. seed)
          end
        end
      )
      yard.game:stop()
    end
  end)
end)
