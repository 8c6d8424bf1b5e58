local editor, test = require("spec.support.editor"), require("brasa.test")

local game

local function start(code, files)
  files = files or {}
  files["main.lua"] = 'local brasa = require("brasa")\nbrasa.setup { width = 160, height = 90 }\n' .. code
  game = test.start(files)
  return game:scene()
end

local function edit(path, ...)
  editor.replace(game, path, ...)
  assert.equal("", editor.step(game))
end

local LOADS = '\nbrasa.scene("room", { enter = function(self) self.made = self:load("level.xml") end })'
local HEAT = [[brasa.plugin {
  name = "heat",
  components = { heat = { value = "f32", bag = "any", box = "any", who = "entity" } },
  recipes = { stove = { components = { "heat" }, overrides = { ["heat.value"] = 3, ["heat.bag"] = { 1 }, sizes = { 5 } } } },
  config = {
    defaults = { heat = { box = { 7 } } },
    hooks = { heat = { add = function(self) self.hot = true end, remove = function(self) self.hot = false end } },
  },
}]]

describe("an edit to a plugin", function()
  it("gives live entities the overrides and defaults that are tables, unless they have their own", function()
    local scene = start(HEAT .. ' brasa.scene("room")')
    local plain, own = scene:spawn("stove"), scene:spawn("stove", { ["heat.bag"] = { 9 } })
    edit("main.lua", "{ 1 }", "{ 2 }", "{ 5 }", "{ 6 }", "{ 7 }", "{ 8 }")
    assert.same({ { 2 }, { 6 }, { 8 } }, { plain:get("heat.bag"), plain.sizes, plain:get("heat.box") })
    assert.same({ 9 }, own:get("heat.bag"))
  end)

  it("that takes it out and puts it back returns its components, with their values, to those that had them", function()
    local scene = start(HEAT .. ' brasa.entity("pot") brasa.scene("room")')
    local stove, pot = scene:spawn("stove", { ["heat.value"] = 0 }), scene:spawn("pot", { ["heat.value"] = 4 })
    local cold, doomed = scene:spawn("stove"), scene:spawn("stove")
    cold:remove_component("heat")
    edit("main.lua", HEAT, "--[[gone]]")
    assert.is_false(stove.hot)
    doomed:die()
    game:step()
    scene:spawn("pot")
    edit("main.lua", "--[[gone]]", HEAT)
    assert.same({ 0, 4, true }, { stove:get("heat.value"), pot:get("heat.value"), stove.hot })
    assert.equal(2, scene:query("heat"):count())
  end)

  it("keeps an entity in a field that is retyped to `any` and back", function()
    local scene = start(HEAT .. ' brasa.scene("room")')
    local first = scene:spawn("stove")
    local second = scene:spawn("stove", { ["heat.who"] = first })
    edit("main.lua", 'who = "entity"', 'who = "any"')
    assert.equal(first, second:get("heat.who"))
    edit("main.lua", 'who = "any"', 'who = "entity"')
    assert.equal(first, second:get("heat.who"))
  end)

  it("reaches what a scene file made with its enums and parsers, but rolls no dice again", function()
    local made = start(
      [[brasa.plugin { name = "own", components = { heat = { level = "u8" } }, config = {
      enums = { heat = { level = { high = 2 } } },
      parsers = {
        post = function() return { name = "entity", attributes = { x = 20 } } end,
        weed = function() return { name = "entity", attributes = { x = brasa.random.integer(1, 1e6) } } end,
      } } }]] .. LOADS,
      { ["level.xml"] = '<scene><entity heat.level="high"/><post/></scene>', ["weeds.xml"] = "<scene><weed/></scene>" }
    ).made
    local weed = game:scene():load("weeds.xml")[1]
    local x = weed.x
    made[2].y = 5
    edit("main.lua", "high = 2", "high = 3", "x = 20", "x = 30")
    assert.same({ 3, 30, 5, x }, { made[1]:get("heat.level"), made[2].x, made[2].y, weed.x })
  end)
end)

describe("an effect", function()
  local EFFECT = 'brasa.effect("invert", { shader = "invert.glsl" })'
  local SHADER = "vec4 shade(vec2 uv) { return vec4(1.0 - image(uv).rgb, 1.0); }"
  local RED = ' brasa.scene("room", { background = "#f00", enter = function(self) self:spawn("invert") end })'

  it("applies again when it is taken out and put back", function()
    start(EFFECT .. RED, { ["invert.glsl"] = SHADER })
    edit("main.lua", EFFECT, "--[[gone]]")
    assert.equal("#ff0000", game:picture():color(5, 80))
    edit("main.lua", "--[[gone]]", EFFECT)
    assert.equal("#00ffff", game:picture():color(5, 80))
  end)

  it("may begin its shader with #version", function()
    start(EFFECT .. RED, { ["invert.glsl"] = "// Inverts.\n#version 300 es\n" .. SHADER })
    assert.equal("#00ffff", game:picture():color(5, 80))
  end)
end)

describe("an edit to a covered scene's file", function()
  it("moves children with their parent", function()
    local text = '<scene><entity x="5" y="80"><entity y="-30" shape.color="#00f"/></entity></scene>'
    start(LOADS .. ' brasa.scene("pause")', { ["level.xml"] = text })
    require("brasa").push("pause")
    game:step()
    edit("level.xml", 'x="5"', 'x="100"')
    assert.same({ 92, 42, 16, 16 }, game:picture():bounds("#0000ff"))
  end)
end)
