local canvas, sheets = require("spec.support.canvas"), require("spec.support.sheets")
local brasa = require("brasa")
local sprites = brasa.sprites

local color, shown = sheets.color, sheets.shown

local function start(more)
  return sheets.start(function()
    sprites.sheet("parts", { image = "hero.png", w = 4, animations = { cap = "10", crown = "11" } })
    sprites.sheet("gold", { image = "gold.png", w = 4, animations = { idle = "0", walk = "0-3" } })
    sprites.composition("knight", {
      body = { group = "parts", sprite = "0", animations = { walk = "0-3", hit = "3,2,1" } },
      head = { group = "parts", sprite = "4", y = -4, z = 1, animations = { walk = "4-7", blink = "8-9", hit = "9" } },
      hat = { group = "parts", sprite = "cap", x = 2, y = -6, z = 2 },
      armor = { sprite = false, x = -8 },
    })
    more = more or {}
    more.sprite = "knight"
    return more
  end, { ["gold.png"] = sheets.strip(4, 20) })
end

-- The cells of the body, head, hat and armor.
local function parts(game) return { shown(game), shown(game, 14, 13), shown(game, 19, 9), shown(game, 8, 16) } end

describe("a composition", function()
  it("draws its slots at their offsets in z order", function()
    local game, hero = start()
    local picture = game:picture()
    assert.same({ 14, 14, 4, 4 }, picture:bounds(color(0)))
    assert.same({ 16, 8, 4, 4 }, picture:bounds(color(10)))
    assert.equal(12, picture:histogram()[color(4)])
    assert.same({ "armor", "body", "head", "hat" }, hero:slot_names())
    hero:move_slot("hat", nil, nil, -1)
    assert.equal(12, game:picture():histogram()[color(10)])
    assert.same({ "hat", "armor", "body", "head" }, hero:slot_names())
  end)

  it("takes slots by chained calls, each in front of the last", function()
    local game = sheets.start(function()
      local grid = { image = "hero.png", w = 4 }
      sprites.composition("pile"):slot("b", { group = grid, sprite = "1" }):slot("a", { group = grid, sprite = "2" })
      return { sprite = "pile" }
    end)
    assert.equal(2, shown(game))
  end)

  it("starts a slot with its own animation, not with all the cells of its grid", function()
    local slot = { group = { image = "hero.png", w = 4 }, animations = { walk = "6-7" } }
    assert.same({ 6, 7, 6 }, sheets.film(sheets.start { sprite = { slots = { body = slot } } }, 3))
  end)

  it("flips, turns and scales as one", function()
    local game, hero = start()
    hero:flip(true)
    assert.same({ 12, 8, 4, 4 }, game:picture():bounds(color(10)))
    hero.scale, hero.angle = 2, math.pi / 2
    assert.same({ 24, 8, 8, 8 }, game:picture():bounds(color(10)))
  end)

  it("is drawn by draw_sprite, tinted as one", function()
    local picture = start({ tint = "#f00", draw = function(self) self:draw_sprite() end }):picture()
    assert.same({ ["#000000"] = 980, ["#010000"] = 16, ["#050000"] = 12, ["#0b0000"] = 16 }, picture:histogram())
  end)

  it("plays an animation on every slot that has it, or on some", function()
    local game, hero = start()
    hero:play("walk")
    game:step(6)
    assert.same({ 1, 5, 10, -1 }, parts(game))
    hero:animator("head"):play("blink")
    game:step(6)
    assert.same({ 2, 9, 10, -1 }, parts(game))
    hero:play("walk")
    assert.same({ 2, 6, 10, -1 }, parts(game))
    hero:play_slots { body = "hit", hat = "crown" }
    assert.same({ 3, 6, 11, -1 }, parts(game))
  end)

  it("completes once, when its longest slot does", function()
    local game, hero = start()
    local calls = 0
    hero:play("hit", { loop = false, on_complete = function() calls = calls + 1 end })
    game:step(17)
    assert.equal(0, calls)
    game:step(30)
    assert.equal(1, calls)
  end)

  it("is paused, sought, stepped and sped up as one", function()
    local game, hero = start()
    local whole, calls = hero:animator(), 0
    whole:play("walk")
    whole:pause()
    whole:seek(3)
    game:step(6)
    assert.same({ 2, 6, 10, -1 }, parts(game))
    whole:set_on_complete(function() calls = calls + 1 end)
    whole:step(0.2)
    whole:set_speed(20)
    whole:play()
    game:step(3)
    assert.same({ { 1, 5, 10, -1 }, "walk", 2, 1 }, { parts(game), whole:animation(), whole:frame(), calls })
    hero:die()
    whole:play("walk")
    assert.is_false(whole:is_playing())
  end)

  it("puts equipment on one entity, in step with the rest", function()
    local game, hero = start()
    local other = game:scene():spawn("hero", { x = 100 })
    hero:play("walk")
    game:step(9)
    hero:set_slot("armor", "gold")
    hero:set_slot("hat", "crown")
    assert.same({ 1, 5, 11, 21 }, parts(game))
    game:step(3)
    assert.same({ 2, 6, 11, 22 }, parts(game))
    assert.equal("cap", other:animator("hat"):animation())
    hero:set_slot("armor", nil)
    hero:set_slot("hat", false)
    assert.same({ 2, 6, -1, -1 }, parts(game))
    hero:set_slot("hat", "gold.png")
    assert.equal(22, shown(game, 19, 9))
  end)

  it("tells each slot's definition, animations, animation and frame", function()
    local game, hero = start()
    hero:play("walk")
    game:step(12)
    local head = hero:animator("head")
    assert.same({ group = "parts", sprite = "cap", x = 2, y = -6, z = 2 }, hero:slot_definition("hat"))
    assert.same({ "blink", "cap", "crown", "hit", "walk" }, head:animations())
    assert.same({ "walk", 3, "6" }, { head:animation(), head:frame(), head:frame_name() })
  end)

  it("plays a machine's states", function()
    local game, hero =
      start { states = { start = "hit", hit = { frames = "hit", next_state = "walk" }, walk = { frames = "walk" } } }
    game:step(17)
    assert.same({ "hit", 3 }, { hero:current_state(), hero:machine():frame() })
    game:step(7)
    assert.same({ "walk", { 1, 5, 10, -1 } }, { hero:current_state(), parts(game) })
  end)

  it("leaves nothing to the entity that takes its place", function()
    local game, hero = start()
    hero:die()
    game:step()
    game:scene():spawn("hero", { x = 16, y = 16, sprite = false })
    assert.is_nil(game:picture():bounds())
  end)

  it("names what is wrong", function()
    local _, hero = start()
    for expected, action in
      brasa.pairs {
        ["unknown slot 'hed'; did you mean 'head'?"] = function() hero:animator("hed") end,
        ["unknown slot 'bdy'; did you mean 'body'?"] = function() hero:play_slots { bdy = "walk" } end,
        ["sheet 'parts': unknown animation 'blnk'; did you mean 'blink'?"] = function() hero:play("blnk") end,
        ["slot 'hat': sheet 'parts': unknown animation 'crwn'; did you mean 'crown'?"] = function()
          hero:set_slot("hat", "crwn")
        end,
        ["slot 'a': unknown slot option 'grup'; did you mean 'group'?"] = function()
          sprites.composition("b", { a = { grup = 1 } })
        end,
        ["composition 'loop': slot 'a': a slot cannot hold a composition"] = function()
          hero.sprite = sprites.composition("loop", { a = { sprite = "loop" } })
        end,
      }
    do
      assert.equal(expected, canvas.mistake(action))
    end
  end)
end)
