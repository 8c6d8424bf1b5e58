local editor, test = require("spec.support.editor"), require("brasa.test")

local MAIN = [[
local brasa = require("brasa")
brasa.plugin {
  name = "heat",
  components = { heat = { value = "f32", level = "u8", source = "entity", label = "string", lit = "bool" }, soot = {} },
  recipes = { stove = { components = { "heat" }, overrides = { ["heat.value"] = 3 } } },
  config = {
    enums = { heat = { level = { low = 1, high = 2 } } },
    shorthands = { heat = { both = { "value", "level" } } },
    adapters = { heat = { double = function(value) return { value = value * 2 } end } },
    validations = { heat = function(heat) return heat.value >= 0, "it is below zero" end },
    parsers = {
      row = function(element)
        local list = {}
        for index = 1, element:read({ count = 1 }).count do
          list[index] = { name = "pot", attributes = { x = index } }
        end
        return list
      end,
      heap = function(element)
        local count = element:read({ count = 1 }).count
        return function(scene)
          for _ = 1, count do scene:spawn("pot") end
        end
      end,
      endless = function() return { name = "endless" } end,
    },
  },
}
brasa.entity("pot", { litres = 1, mark = "", setup = function(self) self.stoves = self.scene:count("stove") end })
brasa.scene("room", { score = 0 })
]]

describe("a declared scene", function()
  local game, scene
  local function load(text, path)
    path = path or "level.xml"
    game = test.start { ["main.lua"] = MAIN, [path] = text }
    scene = game:scene()
    return scene:load(path)
  end

  for path, text in pairs {
    ["level.xml"] = [[<scene gravity="9" score="2"><pot litres="2.5" mark="007" tags="a b" visible="false"/>
      <stove name="big" x="100" angle="1.5707963267948966" heat.value="5" heat.level="high" heat.label="12" heat.lit="true">
        <stove x="10" heat.source="last" components="soot"/></stove><stove name="last" both="7 1"/></scene>]],
    ["level.json"] = [[{ "gravity": 9, "score": 2, "children": [
      { "kind": "pot", "litres": 2.5, "mark": "007", "tags": ["a", "b"], "visible": false },
      { "kind": "stove", "name": "big", "x": 100, "angle": 1.5707963267948966, "heat.value": 5, "heat.level": "high",
        "heat.label": "12", "heat.lit": true,
        "children": [{ "kind": "stove", "x": 10, "heat.source": "last", "components": ["soot"] }] },
      { "kind": "stove", "name": "last", "both": [7, 1] } ] }]],
  } do
    it("spawns what " .. path .. " declares, with nested elements as children", function()
      local loaded = load(text, path)
      local pot, big, child, last = unpack(loaded)
      assert.same({ 9, 2 }, { scene.gravity, scene.score })
      assert.same({ 2.5, "007", { "a", "b" }, false, 3 }, { pot.litres, pot.mark, pot.tags, pot.visible, pot.stoves })
      assert.same(
        { 5, 2, "12", true },
        { big:get("heat.value"), big:get("heat.level"), big:get("heat.label"), big:get("heat.lit") }
      )
      assert.same({ 100, 10, 3, true }, { child.x, child.y, child:get("heat.value"), child:has_component("soot") })
      assert.is_true(loaded.big == big and child:get_parent() == big and child:get("heat.source") == last)
      assert.same({ 7, 1 }, { last:get("heat.value"), last:get("heat.level") })
    end)
  end

  it("gives an entity a body from JSON, and takes it away again", function()
    local pot = load('{ "children": [{ "kind": "pot", "body": { "w": 4, "h": 6 } }] }', "level.json")[1]
    assert.same({ 4, 6 }, { pot.body.w, pot.body.h })
    game:edit("level.json", ', "body": { "w": 4, "h": 6 }', "")
    assert.is_nil(pot.body)
  end)

  it("refuses music that is not a path", function()
    local _, problem = pcall(load, '{ "music": [] }', "level.json")
    assert.equal("level.json:1: bad attribute 'music': expected a string, got a table", problem)
  end)

  it("takes elements from parsers and values from adapters", function()
    local loaded = load('<scene><row count="2"/><heap count="3"/><stove double="4"/></scene>')
    assert.same({ 6, 2, 8 }, { #loaded, loaded[2].x, loaded[6]:get("heat.value") })
  end)

  it("names the file, the line and the nearest name of a mistake, and changes nothing", function()
    for element, expected in pairs {
      ["<stvoe/>"] = "3: unknown element 'stvoe'; did you mean 'stove'?",
      ['<stove heat.valeu="1"/>'] = "3: unknown field 'heat.valeu'; did you mean 'heat.value'?",
      ['<stove haet.value="1"/>'] = "3: unknown component 'haet'; did you mean 'heat'?",
      ['<stove value="1"/>'] = "3: unknown attribute 'value'; did you mean 'heat.value'?",
      ['<pot\n x="1"\n litre="1"/>'] = "5: unknown attribute 'litre'; did you mean 'litres'?",
      ['<pot litres="many"/>'] = "3: bad attribute 'litres': expected a finite number, got \"many\"",
      ['<pot layer="wrold"/>'] = "3: unknown layer 'wrold'; did you mean 'world'?",
      ['<stove heat.level="hihg"/>'] = "3: unknown word for 'heat.level' 'hihg'; did you mean 'high'?",
      ['<stove heat.level="256"/>'] = "3: bad 'heat.level': expected a whole number from 0 to 255 (u8), got 256",
      ['<stove heat.value="1,5"/>'] = "3: bad 'heat.value': expected a number from -3.4e38 to 3.4e38 (f32), got \"1,5\"",
      ['<stove heat.value="-1"/>'] = "3: bad 'heat': it is below zero",
      ['<stove heat.source="frist"/>'] = "3: unknown name 'frist'; did you mean 'first'?",
      ['<stove name="first"/>'] = "3: the name 'first' is taken on line 2",
      ["<stove>hot</stove>"] = "3: 'stove' cannot hold the text \"hot\"",
      ['<row cuont="2"/>'] = "3: unknown attribute 'cuont'; did you mean 'count'?",
      ["<endless/>"] = "3: it is nested more than 200 deep",
      ["<stove>"] = "4: mismatched tag",
    } do
      local _, problem = pcall(load, '<scene score="1">\n<stove name="first"/><heap/>\n' .. element .. "\n</scene>")
      assert.equal("level.xml:" .. expected, problem)
      assert.same({ 0, 0, 0 }, { scene:count(), scene:query("heat"):count(), scene.score })
    end
  end)

  it("finds the line of a mistake in JSON", function()
    for part, expected in pairs {
      ['{ "kind": "stove",\n "heat.label": "a\\"}]",\n "heat.level": "lwo" }'] = "5: unknown word",
      ['{\n "kind": "stvoe" }'] = "4: unknown element",
      ['{ "x": 1 }'] = '3: expected a name as its "kind", got nil',
      ["\n7"] = '4: expected an object with a "kind", got 7',
      ['{ "kind": "pot", "x": [1],\n"\\u0078": "a" }'] = "4: bad attribute 'x'",
    } do
      local _, problem =
        pcall(load, '{ "children": [\n{ "kind": "pot", "tags": ["é"] },\n' .. part .. "\n] }", "level.json")
      assert.equal("level.json:" .. expected, problem:sub(1, #expected + 11))
    end
  end)

  describe("that is saved", function()
    local loaded
    before_each(
      function()
        loaded = load([[<scene><pot x="1"/><pot x="2"/><pot x="3" litres="9"/><heap count="2"/>
        <stove name="big" x="50" heat.value="5" heat.level="low"><pot x="10"/></stove></scene>]])
      end
    )
    local function edit(...)
      editor.replace(game, "level.xml", ...)
      return editor.step(game)
    end

    it("changes only what was edited, and keeps each entity", function()
      loaded.big.x, loaded[3].y = 70, 8
      loaded.big:set("heat.level", "high")
      assert.equal(
        "",
        edit('value="5"', 'value="6" components="soot"', 'x="3" litres="9"', 'x="4"', 'x="10"', 'x="20"')
      )
      assert.same({ 70, 6, 2 }, { loaded.big.x, loaded.big:get("heat.value"), loaded.big:get("heat.level") })
      assert.same({ 4, 8, 1, 90, 7 }, { loaded[3].x, loaded[3].y, loaded[3].litres, loaded[7].x, scene:count() })
      assert.is_true(loaded.big:has_component("soot"))
      assert.equal("", edit('heat.value="6" components="soot"', ""))
      assert.same({ 3, false }, { loaded.big:get("heat.value"), loaded.big:has_component("soot") })
    end)

    it("adds and removes entities, and leaves the dead dead", function()
      loaded[3]:die()
      assert.equal("", edit('<pot x="1"/>', '<stove x="8"/>', 'count="2"', 'count="1"'))
      assert.same({ false, true, false }, { loaded[1]:is_alive(), loaded[2]:is_alive(), loaded[4]:is_alive() })
      assert.same({ 3, 2 }, { scene:count("pot"), scene:count("stove") })
    end)

    it("is left whole by a mistake, however late that is found, and follows the next good save", function()
      local problem =
        edit('x="1"', 'x="11"', '<pot x="2"/>', "<stove/>", 'value="5"', 'value="7"', 'x="10"', 'sprite="no.png"')
      assert.matches("^level.xml:2: no.png", problem)
      assert.same({ 1, 5, 7, true }, { loaded[1].x, loaded.big:get("heat.value"), scene:count(), loaded[2]:is_alive() })
      assert.equal("", edit('sprite="no.png"', ""))
      assert.same({ 11, 7, 7, 50 }, { loaded[1].x, loaded.big:get("heat.value"), scene:count(), loaded[7].x })
    end)

    it("is tried again when the code gains the kind that it named", function()
      assert.matches("unknown element 'kettle'", edit("<pot", "<kettle/><pot"))
      editor.replace(game, "main.lua", "brasa.scene", 'brasa.entity("kettle")\nbrasa.scene')
      assert.equal("", editor.step(game))
      assert.equal(1, scene:count("kettle"))
    end)
  end)
end)
