-- Entities, finding them, and their components.
local brasa = not love and require("brasa")

local function define()
  brasa.plugin {
    name = "heat",
    components = { heat = { value = "f32" }, wet = {} },
    recipes = { stove = { overrides = { ["heat.value"] = 3 }, tags = { "hot" } }, mote = { components = { "heat" } } },
  }
end

-- `call(entity, index, scene)` gets each of `size` stoves in turn. `extra` adds to the case.
local function case(name, call, extra)
  local made = extra or {}
  made.name = name
  function made.brasa(size, scene)
    define()
    local list, sprite = {}, made.moment and brasa.gfx.new_image(8, 8, function() return "#fff" end)
    for index = 1, made.sizes and size or 64 do
      list[index] = scene:spawn("stove", { x = index, y = index % 7, sprite = sprite })
      if made.prepare then made.prepare(list[index], index, list) end
    end
    return function(index) return call(list[index % #list + 1], index, scene) end
  end
  return made
end

local function sized(extra)
  extra.sizes = { 1000, 10000 }
  return extra
end

local function sum(...)
  local total = 0
  for entity in ... do
    total = total + entity.x
  end
  return total
end

local function pair_up(entity, index, list) entity:set_parent(index % 2 == 0 and list[index - 1] or nil) end

local target = { x = 50, y = 60 }

local function nothing() end

return {
  case("scene:spawn, entity:die", function(_, index, scene) scene:spawn("stove", { x = index, fuel = 2 }):die() end),
  {
    name = "scene:spawn_many",
    sizes = { 1000, 10000 },
    most = 4,
    brasa = function(size, scene)
      define()
      return function() return scene:spawn_many("mote", size) end
    end,
  },
  case("entity:is_alive", function(entity) return entity:is_alive() end),
  case("entity:teleport", function(entity, index) entity:teleport(index, 3) end),
  case("entity:distance_to", function(entity) return entity:distance_to(target) end),
  case("entity:angle_to", function(entity) return entity:angle_to(target) end),
  case("entity:move_toward", function(entity) return entity:move_toward(target, 30) end),
  case("entity:has_tag", function(entity) return entity:has_tag("hot") end),
  case("entity:get_slot", function(entity) return entity:get_slot() end),
  case("entity:get_id, scene:entity", function(entity, _, scene) return scene:entity(entity:get_id()) end),
  case("entity:draw_sprite", function(entity) entity:draw_sprite() end, { moment = "draw" }),
  case(
    "entity:set_parent",
    function(entity, _, scene) entity:set_parent(entity.x > 1 and scene:first("stove") or nil) end
  ),
  case("entity:get_parent", function(entity) return entity:get_parent() end, { prepare = pair_up }),
  case("entity:get_children", function(entity) return entity:get_children() end, sized { prepare = pair_up }),

  case("scene:each", function(_, _, scene) return sum(scene:each("stove")) end, sized {}),
  case("scene:first", function(_, _, scene) return scene:first("stove") end, sized {}),
  case("scene:count", function(_, _, scene) return scene:count("stove") end, sized {}),
  case("scene:each_tagged", function(_, _, scene) return sum(scene:each_tagged("hot")) end, sized {}),
  case("scene:first_tagged", function(_, _, scene) return scene:first_tagged("hot") end, sized {}),
  case("scene:count_tagged", function(_, _, scene) return scene:count_tagged("hot") end, sized {}),

  case("entity:get", function(entity) return entity:get("heat.value") end),
  case("entity:set", function(entity, index) entity:set("heat.value", index) end),
  case("entity:has_component", function(entity) return entity:has_component("wet") end),
  case("entity:add_component, entity:remove_component", function(entity)
    entity:add_component("wet")
    entity:remove_component("wet")
  end),
  case("brasa.component", function() return brasa.component("heat").value end),
  case("scene:query, query:count", function(_, _, scene) return scene:query("heat !wet"):count() end, sized {}),
  case("query:slots", function(_, _, scene) return scene:query("heat"):slots() end, sized {}),
  case("query:each", function(_, _, scene) return sum(scene:query("heat"):each()) end, sized {}),
  case(
    "query:entered, query:left",
    function(_, _, scene) return scene:query("heat"):entered(), scene:query("heat"):left() end,
    sized {}
  ),

  case("brasa.entity", function(_, index) brasa.entity("kind" .. index % 50, { speed = 3 }) end),
  case("brasa.system", function() brasa.system { name = "idle", update = nothing } end),
  case("brasa.plugin", define),
  case("brasa.defer", function() brasa.defer(nothing) end, { most = 4096 }),
}
