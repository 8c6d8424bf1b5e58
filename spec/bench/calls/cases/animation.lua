local brasa = not love and require("brasa")
local NAMES, SHEETS, FAST, STATE = { "idle", "walk" }, { "cells", "more_cells" }, { speed = 20 }, { duration = 1 }
local BY_SLOT, SLOT = { { slot1 = "idle" }, { slot1 = "walk" } }, { sprite = "cells" }

local function nothing() end

local function name(index) return NAMES[index % 2 + 1] end

local function slots(count)
  local made = {}
  for index = 1, count do
    made["slot" .. index] = { sprite = "cells" }
  end
  return made
end

local function spawn(scene, definition)
  local image = brasa.gfx.new_image(64, 8, function() return "#fff" end)
  for _, sheet in ipairs(SHEETS) do
    brasa.sprites.sheet(sheet, { image = image, w = 8, animations = { idle = "0-3", walk = "4-7" } })
  end
  brasa.entity("actor", definition)
  return scene:spawn("actor")
end

local function animated(_, scene) return spawn(scene, { sprite = "cells" }) end

local function layered(size, scene) return spawn(scene, { sprite = { slots = slots(size) } }) end

local function stateful(_, scene)
  return spawn(scene, { sprite = "cells", states = { idle = { frames = "idle" }, walk = { frames = "walk" } } })
end

-- A family of these members, and of one for each method in `readers`, which take no argument.
local function with_readers(owner, readers, family)
  for method in readers:gmatch("%S+") do
    table.insert(family, { owner .. ":" .. method, function(subject) return subject[method](subject) end })
  end
  return family
end

-- stylua: ignore
return require("family") {
  with_readers("entity", "animator", {
    brasa = animated,
    { "entity:play (the same)", function(e) e:play("walk") end },
    { "entity:play (another)", function(e, i) e:play(name(i)) end },
    { "entity:play (with options)", function(e) e:play("walk", FAST) end },
    { "entity:flip", function(e, i) e:flip(i % 2 == 0) end },
  }),
  with_readers("animator", [[pause reset animation animations frame frame_name frame_count progress speed is_looping
    is_playing is_complete]], {
    brasa = function(_, scene) return animated(1, scene):animator() end,
    { "animator:play", function(a, i) a:play(name(i)) end },
    { "animator:seek", function(a, i) a:seek(i % 4 + 1) end },
    { "animator:step", function(a) a:step(0.01) end },
    { "animator:set_speed", function(a, i) a:set_speed(i % 9) end },
    { "animator:set_loop", function(a, i) a:set_loop(i % 2 == 0) end },
    { "animator:set_on_complete", function(a) a:set_on_complete(nothing) end },
  }),
  with_readers("entity", "slot_names", {
    brasa = layered,
    sizes = { 6, 60 },
    { "entity:play (another, on every slot)", function(e, i) e:play(name(i)) end },
    { "entity:play_slots", function(e, i) e:play_slots(BY_SLOT[i % 2 + 1]) end },
    { "entity:set_slot", function(e, i) e:set_slot("slot1", SHEETS[i % 2 + 1]) end },
    { "entity:move_slot", function(e, i) e:move_slot("slot1", i % 9) end },
    { "entity:slot_definition", function(e) return e:slot_definition("slot1") end },
  }),
  {
    brasa = slots,
    { "sprites.composition", function(given) brasa.sprites.composition("unused", given) end, sizes = { 6, 60 } },
  },
  {
    brasa = function() return brasa.sprites.composition("unused") end,
    { "composition:slot", function(c) c:slot("body", SLOT) end },
  },
  with_readers("entity", "machine current_state", {
    brasa = stateful,
    { "entity:set_state", function(e, i) e:set_state(name(i)) end },
  }),
  with_readers("machine", "restart state previous state_names time frame progress is_complete", {
    brasa = function(_, scene) return stateful(1, scene):machine() end,
    { "machine:set_state", function(m, i) m:set_state(name(i)) end },
    { "machine:add_state", function(m) m:add_state("rest", STATE) end },
  }),
  {
    brasa = animated,
    { "sprites.image", function() return brasa.sprites.image("cells#walk") end },
    { "sprites.draw_patch", function(_, i) brasa.sprites.draw_patch("cells#walk", i % 1200, 9, 9, 9) end, moment = "draw" },
  },
  {
    brasa = function(size) return { image = brasa.gfx.new_image(size, 1, function() return "#fff" end), w = 1 } end,
    { "sprites.sheet", function(given) brasa.sprites.sheet("unused", { image = given.image, w = 1 }) end, sizes = { 10, 1000 } },
  },
  {
    brasa = function(size) return ("walk{1-%d}"):format(size) end,
    { "sprites.frames", function(range) return brasa.sprites.frames(range) end, sizes = { 10, 1000 } },
  },
}
