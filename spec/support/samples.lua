-- A small game that has one of everything, and random values of any annotated type for spec/misuse_spec.lua.
local brasa, test, utils = require("brasa"), require("brasa.test"), require("pl.utils")

local samples = {}

samples.files =
  { ["a.png"] = test.png(16, 16, "#ff0000"), ["a.wav"] = utils.readfile("spec/docs/audio/coin.wav", true) }

samples.files["a.xml"] = "<scene><own a='1'/></scene>"

local element

local MAP = { tile = 8, rows = { "#..#", "####" }, legend = { ["#"] = { solid = true }, ["."] = {} } }

-- As far as it can, everything is named "a", so that a random name is often right.
function samples.define()
  brasa.setup { id = "misuse", width = 32, height = 32 }
  brasa.input.bind { a = { "space" }, move = { left = "left", right = "right" } }
  brasa.sprites.sheet("a", { image = "a.png", columns = 2, rows = 2, animations = { a = "0-1" } })
  samples.Entity = brasa.entity("a", { sprite = "a", body = { w = 4, h = 4 }, tags = { "a" }, states = { a = {} } })
  brasa.plugin {
    name = "own",
    components = { a = { a = "f32" } },
    config = { parsers = { own = function(given) element = given end } },
  }
  samples.Scene = brasa.scene("a", { gravity = 100 })
end

local gfx = brasa.gfx

-- How to make one object of each class, by the name that the reference gives it.
local MAKERS = {
  scene = function(made) return made.test_game:scene() end,
  entity = function(made) return made.scene:spawn("a") end,
  body = function(made) return made.entity.body end,
  camera = function(made) return made.scene.camera end,
  animator = function(made) return made.entity:animator() end,
  machine = function(made) return made.entity:machine() end,
  composition = function() return brasa.sprites.composition("doll", { a = { sprite = "a" } }) end,
  image = function() return gfx.image("a.png") end,
  font = function() return gfx.font("sans", 10) end,
  effect_frame = function() return require("brasa.post.frame") end,
  mesh = function() return gfx.new_mesh { vertices = { { 0, 0 }, { 9, 0 }, { 0, 9 } } } end,
  shader = function()
    return gfx.new_shader("uniform float a; vec4 shade(vec2 uv) { return image(uv) * behind(uv) * a; }")
  end,
  grid = function() return brasa.grid.new { columns = 3, rows = 3, cell = 8 } end,
  generator = function() return brasa.random.new(1) end,
  timer = function()
    return brasa.timer.after(1, function() end)
  end,
  button = function() return brasa.input.button("a") end,
  sound = function() return brasa.audio.load("a.wav") end,
  voice = function() return brasa.audio.play("a.wav") end,
  map = function(made) return made.scene:load_map(MAP) end,
  query = function(made) return made.scene:query("transform") end,
  tween = function(made) return made.entity:tween({ x = 5 }, 1) end,
  declared_element = function(made) return made.scene:load("a.xml") and element end,
  picture = function(made) return made.test_game:picture() end,
  recording = function(made) return made.test_game:listen() end,
  -- Things that are no longer valid.
  stale = function(made)
    local dead, released = made.scene:spawn("a"), gfx.new_image(1, 1, function() return "#fff" end)
    local list = { dead, released, dead:animator(), dead:machine(), dead:tween({ x = 1 }, 1), unpack(made.ended) }
    dead:die()
    released:release()
    return list
  end,
}

-- Starts the game, and returns its objects by class. Each is made when it is first read.
function samples.start()
  local game = test.start(samples.define, { files = samples.files })
  local scene = game:scene()
  local ended = { scene, scene.camera, scene:query("a"), scene:spawn("a") }
  brasa.switch("a")
  game:step()
  return setmetatable({ test_game = game, ended = ended }, {
    __index = function(made, name)
      made[name] = MAKERS[name] and MAKERS[name](made)
      return rawget(made, name)
    end,
  })
end

local types = dofile("bindings/generator/annotations.lua")(
  utils.split(
    require("spec.support.process").shell("find bindings/brasa scripts/brasa build/generated -name '*.lua' | sort").output,
    "\n"
  )
)

samples.types = types

local cycle = {}
cycle[1], cycle.x = cycle, cycle

-- stylua: ignore
local NASTY = {
  false, true, 0, -1, 0.5, 0 / 0, 1 / 0, -1 / 0, 1e308, -1e308, 2 ^ 31, 2 ^ 53, 1e-320, 1e9, 30000,
  "", "x", "%s%n\0\246", ("é"):rep(3000),
  {}, { 0 / 0, 1e308, "x" }, { x = 1e308, y = -1e308, w = 1e308, h = 1e-320 }, cycle, function() end,
}

local STALE_COUNT = 9

samples.WRONG_COUNT = #NASTY + STALE_COUNT + 1

-- One of the values that nothing expects, by its number. The last is nil.
function samples.wrong(number, objects)
  if number <= #NASTY then return require("brasa.loading").copy(NASTY[number]) end
  return objects.stale[number - #NASTY]
end

local function alternatives(kind)
  local list, masked = {}, kind:gsub("%b<>", function(inner) return (inner:gsub("|", "\1")) end)
  for part in masked:gmatch("[^|]+") do
    table.insert(list, (part:gsub("\1", "|"):gsub("%?$", "")))
  end
  return list
end

local function short(kind) return (kind:gsub("^brasa%.", ""):gsub("^host%.", "")) end

local function class_named(kind) return types["brasa." .. short(kind)] end

-- The fields of each table that an argument of this type may be, unless it is one of the game's objects.
function samples.fields(kind)
  local list = {}
  for _, part in ipairs(kind:find("^fun") and {} or alternatives(kind)) do
    local class = not MAKERS[short(part):lower()] and class_named(part)
    while class do
      for _, field in ipairs(class.fields) do
        table.insert(list, { name = field.name:gsub("%?$", ""), type = field.type, class = part })
      end
      class = types[class.parent]
    end
  end
  return list
end

local function of_class(class, objects, random, depth, risk)
  local made = {}
  repeat
    for _, field in ipairs(class.fields) do
      local name, optional = field.name:gsub("%?$", "")
      if optional == 0 or random:chance(risk) then
        made[name] = samples.value(field.type, objects, random, risk, depth + 1)
      end
    end
    class = types[class.parent]
  until not class
  return made
end

local function right_value(kind, objects, random, risk, depth)
  local name = short(kind)
  local known, key, item = class_named(kind), kind:match("^table<(.-), *(.*)>$")
  local function value(of) return samples.value(of, objects, random, risk, depth + 1) end
  if kind:find("^fun") then
    return function() return 1, 1, 1 end
  end
  if MAKERS[name:lower()] and name ~= "Body" then return objects[name:lower()] end
  if depth > 4 then return nil end
  if known then return known.alias and value(known.alias) or of_class(known, objects, random, depth, risk) end
  local made = {}
  for index = 1, (key or kind:find("%[%]$")) and random:integer(0, 4) * 2 or 0 do
    made[key == "string" and "a" or index] = value(item or kind:sub(1, -3))
  end
  for field, field_type in (kind:match("^{(.*)}$") or ""):gmatch("([%w_]+)%??: *([%w_.]+)") do
    made[field] = value(field_type)
  end
  local plain =
    { number = random:number(0, 20), integer = random:integer(4), boolean = random:chance(0.5), string = "a" }
  plain.string = random:chance(0.6) and "a"
    or random:choice { "a.png", "a.wav", "#f80", "move", "sans", "doll", "a.a", "a.xml", "transform" }
  if plain[kind] ~= nil then return plain[kind] end
  return kind:match('^"(.*)"$') or made
end

-- A value of the type or, with the chance `risk`, a wrong one. The same goes for each of its parts.
function samples.value(kind, objects, random, risk, depth)
  if random:chance(risk / (1 + (depth or 0))) then
    return samples.wrong(random:integer(samples.WRONG_COUNT), objects)
  end
  return right_value(kind:find("^fun") and kind or random:choice(alternatives(kind)), objects, random, risk, depth or 0)
end

return samples
