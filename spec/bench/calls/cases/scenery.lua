-- Particles, terrain, water and post effects.
local brasa = not love and require("brasa")

-- `call(entity, index, scene)` gets an entity of a built-in recipe, with the fields that `fields(size)` gives.
local function case(name, kind, call, made)
  made.name = name
  function made.brasa(size, scene)
    local entity = scene:spawn(kind, made.fields and made.fields(size))
    return function(index) return call(entity, index, scene, size) end
  end
  return made
end

local function new_system(size)
  local system = love.graphics.newParticleSystem(love.graphics.newImage(love.image.newImageData(4, 4)), size)
  system:setParticleLifetime(0.001)
  system:setSpeed(30, 60)
  system:setSpread(2 * math.pi)
  return system
end

local function brief() return { ["emitter.rate"] = 0, ["emitter.life"] = 0.001, ["emitter.limit"] = 1000000 } end

local function hills(size) return { y = 400, ["terrain.width"] = size } end

local function frame() return require("brasa.post.frame") end -- what an effect's `apply` gets

return {
  case("entity:emit_particles", "emitter", function(entity, _, _, size) entity:emit_particles(size) end, {
    sizes = { 10, 1000 },
    most = 1000,
    fields = brief,
    love = function(size)
      local system = new_system(1000000)
      return function(index)
        if index == 1 then system:update(1 / 60) end
        system:emit(size)
      end
    end,
  }),
  case(
    "entity:set (an emitter's rate)",
    "emitter",
    function(entity, index) entity:set("emitter.rate", index % 3) end,
    {
      love = function()
        local system = new_system(100)
        return function(index) system:setEmissionRate(index % 3) end
      end,
    }
  ),
  case(
    "scene:spawn, entity:die (an emitter)",
    "emitter",
    function(_, index, scene) scene:spawn("emitter", { x = index }):die() end,
    {
      love = function()
        local model = new_system(100)
        return function() model:clone():release() end
      end,
    }
  ),
  case(
    "scene:ground_at",
    "terrain",
    function(_, index, scene) return scene:ground_at(index % 4000) end,
    { sizes = { 4096, 409600 }, fields = hills }
  ),
  case(
    "entity:draw_terrain",
    "terrain",
    function(entity) entity:draw_terrain() end,
    { sizes = { 4096, 409600 }, fields = hills, moment = "draw" }
  ),
  case("entity:splash", "water", function(entity, index) entity:splash(index % 100, 3) end, {}),
  case("entity:draw_water", "water", function(entity) entity:draw_water() end, { moment = "draw", most = 256 }),
  case("brasa.effect", "entity", function() brasa.effect("copy", { apply = print }) end, {}),
  case("effect_frame:size", "entity", function() return frame():size() end, { moment = "draw" }),
  case("effect_frame:canvas", "entity", function() return frame():canvas("spare", 2) end, { moment = "draw" }),
  case(
    "effect_frame:pass",
    "entity",
    function() frame():pass(nil, frame():canvas("from", 2), frame():canvas("to", 2)) end,
    {
      moment = "draw",
      love = function()
        local from, to = love.graphics.newCanvas(640, 360), love.graphics.newCanvas(640, 360)
        local function copy() love.graphics.draw(from) end
        return function() to:renderTo(copy) end
      end,
    }
  ),
}
