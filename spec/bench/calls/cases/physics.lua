-- Bodies, their queries and rigid bodies, beside love.physics. Each has `size` boxes of 12 px, 32 px apart in rows of 30.
local brasa, physics = not love and require("brasa"), love and require("love.physics")

local function place(index) return index % 30 * 32, math.floor(index / 30) * 32 end

local function spawn(scene, index, rigid)
  local x, y = place(index)
  return scene:spawn(rigid and "crate" or "box", { x = x, y = y })
end

local function new_body(world, index)
  local x, y = place(index)
  local body = physics.newBody(world, x, y, "dynamic")
  physics.newFixture(body, physics.newRectangleShape(12, 12))
  return body
end

-- `ours(scene, entity, index)` and `theirs(world, body, index)` get each box in turn.
local function case(name, ours, theirs, made)
  made.name = name
  function made.brasa(size, scene)
    brasa.entity("box", { body = { w = 12, h = 12 } })
    brasa.entity("crate", { overrides = { ["rigid.size"] = 12 } })
    local list = {}
    for index = 1, math.max(size, 64) do
      list[index] = spawn(scene, index, made.rigid)
    end
    return function(index) return ours(scene, list[index % #list + 1], index) end
  end
  made.love = theirs
    and function(size)
      local world, list = physics.newWorld(), {}
      for index = 1, math.max(size, 64) do
        list[index] = new_body(world, index)
      end
      return function(index) return theirs(world, list[index % #list + 1], index) end
    end
  return made
end

local function query(name, ours, theirs)
  return case(
    name,
    function(scene, _, index) return ours(scene, place(index % 900)) end,
    theirs and function(world, _, index) return theirs(world, place(index % 900)) end,
    { sizes = { 1000, 10000 } }
  )
end

local function rigid(name, ours, theirs, moment)
  return case(
    name,
    function(_, entity) return ours(entity) end,
    theirs and function(_, body) return theirs(body) end,
    { rigid = true, moment = moment }
  )
end

local found, count = {}, 0

local function collect(fixture)
  count, found[count + 1] = count + 1, fixture
  return true
end

local function within(world, x, y, w, h)
  count = 0
  world:queryBoundingBox(x, y, x + w, y + h, collect)
end

local function nearest(fixture, _, _, _, _, share)
  found[1] = fixture
  return share
end

return {
  query(
    "scene:query_point",
    function(scene, x, y) scene:query_point(x, y, nil, found) end,
    function(world, x, y) within(world, x, y, 0, 0) end
  ),
  query(
    "scene:query_rect",
    function(scene, x, y) scene:query_rect(x, y, 100, 100, nil, found) end,
    function(world, x, y) within(world, x, y, 100, 100) end
  ),
  query(
    "scene:query_circle",
    function(scene, x, y) scene:query_circle(x, y, 50, nil, found) end,
    function(world, x, y) within(world, x - 50, y - 50, 100, 100) end
  ),
  query(
    "scene:raycast",
    function(scene, x, y) return scene:raycast(x + 16, y + 16, x + 300, y + 40) end,
    function(world, x, y) world:rayCast(x + 16, y + 16, x + 300, y + 40, nearest) end
  ),
  query("scene:boxcast", function(scene, x, y) return scene:boxcast(x + 16, y + 16, x + 300, y + 40, 6, 6) end),
  case("entity:drop_through", function(_, entity) entity:drop_through() end, nil, {}),
  case(
    "scene:spawn, entity:die (with a body)",
    function(scene, _, index) spawn(scene, index):die() end,
    function(world, _, index) new_body(world, index):destroy() end,
    {}
  ),
  case(
    "scene:spawn, entity:die (rigid)",
    function(scene, _, index) spawn(scene, index, true):die() end,
    function(world, _, index) new_body(world, index):destroy() end,
    {}
  ),
  case(
    "scene:spawn, entity:die (with its own body)",
    function(scene, _, index) scene:spawn("box", { x = index, body = { w = 9, h = 9 } }):die() end,
    function(world, _, index) new_body(world, index):destroy() end,
    {}
  ),
  case(
    "entity:set (a rigid body's friction)",
    function(_, entity, index) entity:set("rigid.friction", index % 3) end,
    function(_, body, index) body:getFixtures()[1]:setFriction(index % 3) end,
    { rigid = true }
  ),
  case(
    "entity:set (a rigid body's spin)",
    function(_, entity, index) entity:set("rigid.spin", index % 3) end,
    function(_, body, index) body:setAngularVelocity(index % 3) end,
    { rigid = true }
  ),
  case(
    "entity:set (a body's gravity)",
    function(_, entity, index) entity.body.gravity_scale = index % 3 end,
    function(_, body, index) body:setGravityScale(index % 3) end,
    {}
  ),
  rigid(
    "entity:apply_force",
    function(entity) entity:apply_force(0.001, 0) end,
    function(body) body:applyForce(0.001, 0) end
  ),
  rigid(
    "entity:apply_impulse",
    function(entity) entity:apply_impulse(0.001, 0, 3, 4) end,
    function(body) body:applyLinearImpulse(0.001, 0, 3, 4) end
  ),
  rigid(
    "entity:apply_torque",
    function(entity) entity:apply_torque(0.001) end,
    function(body) body:applyTorque(0.001) end
  ),
  rigid("entity:get_mass", function(entity) return entity:get_mass() end, function(body) return body:getMass() end),
  rigid(
    "entity:draw_rigid",
    function(entity) entity:draw_rigid() end,
    function(body) love.graphics.polygon("fill", body:getWorldPoints(-6, -6, 6, -6, 6, 6, -6, 6)) end,
    "draw"
  ),
}
