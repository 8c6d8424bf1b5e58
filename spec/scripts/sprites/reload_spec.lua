local sheets, test = require("spec.support.sheets"), require("brasa.test")
local sprites = require("brasa").sprites

local film, shown = sheets.film, sheets.shown

local MAIN = [[
local brasa = require("brasa")
local sprites = brasa.sprites
brasa.setup { width = 32, height = 32, background = "#000" }
%s
brasa.scene("level", { enter = function(self) self:spawn("hero", { x = 16, y = 16 }) end })
]]

-- Starts a game and runs it into the middle of the second frame. `edit(old, new)` saves its script with a change.
local function start(source, files)
  files = files or {}
  files["main.lua"], files["hero.png"] = MAIN:format(source), files["hero.png"] or sheets.strip(12)
  local game = test.start(files)
  game:step(8)
  local function edit(old, new)
    local first, last = assert(source:find(old, 1, true))
    source = source:sub(1, first - 1) .. new .. source:sub(last + 1)
    game:write("main.lua", MAIN:format(source))
    game:step()
  end
  return game, game:scene():first("hero"), edit
end

local SHEET = '{ image = "hero.png", w = 4, animations = { walk = { frames = "0-3", speed = 10 } } }'

describe("an edit", function()
  for how, source in pairs {
    named = ('sprites.sheet("hero", %s)\nbrasa.entity("hero", { sprite = "hero" })'):format(SHEET),
    inline = ('brasa.entity("hero", { sprite = %s })'):format(SHEET),
    ["local"] = ('local sheet = %s\nbrasa.entity("hero", { setup = function(self) self.sprite = sheet end })'):format(
      SHEET
    ),
  } do
    it(("to a %s sheet's animation shows on a live entity, which keeps its place"):format(how), function()
      local game, hero, edit = start(source)
      edit("0-3", "4-7")
      assert.same({ 5, 6, 6, 7 }, film(game, 4, 3))
      edit("speed = 10", "speed = 5")
      assert.same({ 5, 4 }, { hero:animator():speed(), hero:animator():frame() })
      edit("4-7", "8-9")
      assert.equal(9, shown(game))
    end)
  end

  it("keeps an entity's own settings, and takes up a new callback", function()
    local game, hero, edit = start(('brasa.entity("hero", { sprite = %s })'):format(SHEET))
    hero:animator():set_speed(20)
    edit("speed = 10", "speed = 1, on_complete = function(self) self.done = 1 end")
    game:step(8)
    assert.same({ 20, 1 }, { hero:animator():speed(), hero.done })
  end)

  it("that removes the animation being played goes back to the first", function()
    local game, hero, edit = start(('brasa.entity("hero", { sprite = %s })'):format(SHEET))
    hero:play("walk")
    edit('walk = { frames = "0-3"', 'run = { frames = "6-7"')
    assert.same({ "run", 6 }, { hero:animator():animation(), shown(game) })
  end)

  it("to a composition moves, adds and removes slots, and keeps the equipment and the step", function()
    local game, hero, edit = start(([[
      sprites.sheet("parts", %s)
      sprites.composition("knight")
        :slot("body", { group = "parts" })
        :slot("hat", { group = "parts", sprite = "9", y = -4 })
      brasa.entity("hero", { sprite = "knight", setup = function(self) self:play("walk") end })]]):format(SHEET))
    hero:set_slot("hat", "10")
    edit("y = -4 })", 'y = -8 }):slot("cape", { group = "parts", x = 8 })')
    assert.same({ 1, 10, 1 }, { shown(game), shown(game, 16, 8), shown(game, 24, 16) })
    edit(':slot("body", { group = "parts" })', "")
    game:step(2)
    assert.same({ -1, 10, 2 }, { shown(game), shown(game, 16, 8), shown(game, 24, 16) })
  end)

  it("to a state shows without entering it again", function()
    local game, hero, edit = start([[
      brasa.entity("hero", { sprite = { image = "hero.png", w = 4 }, entered = 0, states = {
        start = "walk",
        walk = {
          frames = { "0-3" },
          on_enter = function(self) self.entered = self.entered + 1 end,
          on_update = function(self) self.seen = "old" end,
        },
        rest = { frames = "11" },
      } })]])
    edit('"0-3"', '"4-7"')
    edit('"old" end,', '"new" end, next_state = "rest",')
    assert.same({ 5, 1, "new", 10 / 60 }, { shown(game), hero.entered, hero.seen, hero:machine():time() })
    game:step(14)
    assert.same({ "rest", 11 }, { hero:current_state(), shown(game) })
  end)

  it("that removes the current state enters the first", function()
    local _, hero, edit = start('brasa.entity("hero", { states = { idle = {}, run = {} } })')
    hero:set_state("run")
    edit(", run = {}", "")
    assert.equal("idle", hero:current_state())
  end)

  it("to a sheet's file or its picture shows, and cuts no frame twice", function()
    local function file(from)
      local tags = ('"frameTags": [{ "name": "walk", "from": %d, "to": %d }]'):format(from, from + 2)
      return sheets.aseprite({ 100, 100, 100, 100, 100, 100 }, tags)
    end
    local game = start('brasa.entity("hero", { sprite = "hero.json" })', { ["hero.json"] = file(0) })
    local image = sprites.image("hero.json", "0")
    game:write("hero.json", file(3))
    game:step()
    assert.equal(4, shown(game))
    game:write("hero.png", sheets.strip(12, 20))
    game:step()
    assert.same({ 24, 24, 25 }, film(game, 3, 1))
    assert.equal(image, sprites.image("hero.json", "0"))
  end)

  it("that widens a grid's picture adds cells", function()
    local game, hero = start('brasa.entity("hero", { sprite = { image = "hero.png", w = 4 } })')
    game:write("hero.png", sheets.strip(20))
    game:step()
    assert.same({ 20, 2 }, { hero:animator():frame_count(), hero:animator():frame() })
  end)

  it("may add a frame and use it at the top level at once", function()
    local game, _, edit = start([[
      sprites.sheet("items", { image = "hero.png", frames = { axe = { x = 8, w = 4 } } }) local icon = sprites.image("items#axe")
      brasa.entity("hero", { draw = function() brasa.gfx.draw(icon, 14, 14) end })]])
    edit(
      '} } }) local icon = sprites.image("items#axe',
      '}, key = { x = 12, w = 4 } } }) local icon = sprites.image("items#key'
    )
    assert.equal(3, shown(game))
  end)

  it("that is a mistake is reported, and mending it goes on from where the entity was", function()
    local game, _, edit = start(('brasa.entity("hero", { sprite = %s })'):format(SHEET))
    local _, problem = pcall(edit, "0-3", "0-30")
    assert.matches("^main.lua:4: .*hero.png: animation 'walk': unknown frame '12'", problem)
    edit("0-30", "4-7")
    assert.equal(5, shown(game))
  end)
end)
