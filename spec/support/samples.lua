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
  brasa.entity("a", { sprite = "a", body = { w = 4, h = 4 }, tags = { "a" }, states = { a = {} } })
  brasa.plugin {
    name = "own",
    components = { a = { a = "f32" } },
    config = { parsers = { own = function(given) element = given end } },
  }
  brasa.scene("a", { gravity = 100 })
end

-- One object of each class, by the name that the reference gives it, and a list of some that are no longer valid.
function samples.make(game)
  local scene = game:scene()
  local entity, dead, released =
    scene:spawn("a"), scene:spawn("a"), brasa.gfx.new_image(1, 1, function() return "#fff" end)
  scene:load("a.xml")
  local objects = {
    scene = scene,
    entity = entity,
    camera = scene.camera,
    animator = entity:animator(),
    machine = entity:machine(),
    composition = brasa.sprites.composition("doll", { a = { sprite = "a" } }),
    image = brasa.gfx.image("a.png"),
    font = brasa.gfx.font("sans", 10),
    effect_frame = require("brasa.post.frame"),
    mesh = brasa.gfx.new_mesh { vertices = { { 0, 0 }, { 9, 0 }, { 0, 9 } } },
    shader = brasa.gfx.new_shader("uniform float a; vec4 shade(vec2 uv) { return image(uv) * behind(uv) * a; }"),
    grid = brasa.grid.new { columns = 3, rows = 3, cell = 8 },
    generator = brasa.random.new(1),
    timer = brasa.timer.after(1, print),
    button = brasa.input.button("a"),
    sound = brasa.audio.load("a.wav"),
    voice = brasa.audio.play("a.wav"),
    map = scene:load_map(MAP),
    query = scene:query("transform"),
    tween = entity:tween({ x = 5 }, 1),
    declared_element = element,
    stale = { dead, released, dead:animator(), dead:machine() },
  }
  dead:die()
  released:release()
  return objects
end

local types = dofile("bindings/generator/annotations.lua")(
  utils.split(
    require("spec.support.process").shell("find bindings/brasa scripts/brasa build/generated -name '*.lua' | sort").output,
    "\n"
  )
)

local cycle = {}
cycle[1], cycle.x = cycle, cycle
local NASTY = {
  false,
  true,
  0,
  -1,
  0.5,
  0 / 0,
  1 / 0,
  -1 / 0,
  1e308,
  -1e308,
  2 ^ 31,
  2 ^ 53,
  1e-320,
  1e9,
  30000,
  "",
  "x",
  "%s%n\0\246",
}
for _, value in ipairs {
  ("é"):rep(3000),
  {},
  { 0 / 0, 1e308, "x" },
  { x = 1e308, y = -1e308, w = 1e308, h = 1e-320 },
  cycle,
  type,
} do
  table.insert(NASTY, value)
end

local function alternatives(kind)
  local list, masked = {}, kind:gsub("%b<>", function(inner) return (inner:gsub("|", "\1")) end)
  for part in masked:gmatch("[^|]+") do
    table.insert(list, (part:gsub("\1", "|"):gsub("%?$", "")))
  end
  return list
end

local function of_class(class, objects, random, depth)
  local made = {}
  repeat
    for _, field in ipairs(class.fields) do
      local name, optional = field.name:gsub("%?$", "")
      if optional == 0 or random:chance(0.2) then made[name] = samples.value(field.type, objects, random, depth + 1) end
    end
    class = types[class.parent]
  until not class
  return made
end

local function right_value(kind, objects, random, depth)
  local name = kind:gsub("^brasa%.", ""):gsub("^host%.", "")
  local known, key, item = types["brasa." .. name], kind:match("^table<(.-), *(.*)>$")
  if kind:find("^fun") then
    return function() return 1, 1, 1 end
  end
  if objects[name:lower()] then return objects[name:lower()] end
  if depth > 4 then return nil end
  if known then
    return known.alias and samples.value(known.alias, objects, random, depth + 1)
      or of_class(known, objects, random, depth)
  end
  local made = {}
  for index = 1, (key or kind:find("%[%]$")) and random:integer(0, 4) * 2 or 0 do
    made[key == "string" and "a" or index] = samples.value(item or kind:sub(1, -3), objects, random, depth + 1)
  end
  for field, field_type in (kind:match("^{(.*)}$") or ""):gmatch("([%w_]+)%??: *([%w_.]+)") do
    made[field] = samples.value(field_type, objects, random, depth + 1)
  end
  local plain =
    { number = random:number(0, 20), integer = random:integer(4), boolean = random:chance(0.5), string = "a" }
  plain.string = random:chance(0.6) and "a"
    or random:choice { "a.png", "a.wav", "#f80", "move", "sans", "doll", "a.a", "a.xml", "transform" }
  if plain[kind] ~= nil then return plain[kind] end
  return kind:match('^"(.*)"$') or made
end

-- Mostly a value of the type; otherwise nil, something stale, or something that nothing expects.
function samples.value(kind, objects, random, depth)
  local roll = random:number() * (1 + depth)
  if roll < 0.03 then return nil end
  if roll < 0.07 then return random:choice(objects.stale) end
  if roll < 0.25 then return require("brasa.loading").copy(random:choice(NASTY)) end
  return right_value(kind:find("^fun") and kind or random:choice(alternatives(kind)), objects, random, depth)
end

return samples
