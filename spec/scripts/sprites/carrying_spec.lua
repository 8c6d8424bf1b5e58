local brasa, sheets, test = require("brasa"), require("spec.support.sheets"), require("brasa.test")

local film, shown = sheets.film, sheets.shown

local function grid() return { image = "hero.png", w = 4, animations = { idle = "11", walk = "0-3", hit = "4-7" } } end

-- Starts a game whose hero has the definition that `define` returns.
local function start(define)
  local game = test.start(function()
    brasa.setup { id = "sprites", width = 32, height = 32, background = "#000" }
    brasa.entity("hero", define())
    brasa.scene("level", { carry_on = true, enter = function(self) self:spawn("hero", { x = 16, y = 16 }) end })
  end, { files = { ["hero.png"] = sheets.strip(12) } })
  return game, game:scene():first("hero")
end

local function restart(game)
  game:restart()
  return game:scene():first("hero")
end

describe("a scene that carries on", function()
  it("keeps an animation's place and the entity's settings", function()
    local game, hero = start(function() return { sprite = grid() } end)
    hero:play("walk", { speed = 5, loop = false })
    game:step(18)
    restart(game)
    assert.same({ 1, 2, 2, 3, 3, 3, 3 }, film(game, 7))
  end)

  it("keeps a composition's equipment, and its state, which goes on to the next", function()
    local game, hero = start(
      function()
        return {
          sprite = { slots = { body = { group = grid() }, hat = { group = grid(), sprite = false, y = -4 } } },
          states = {
            idle = { frames = "idle" },
            hit = { frames = { "4-7" }, next_state = "walk" },
            walk = { frames = "walk" },
          },
        }
      end
    )
    hero:set_state("hit")
    hero:set_slot("hat", "9")
    hero:move_slot("hat", 0, -8)
    game:step(15)
    hero = restart(game)
    local machine = hero:machine()
    assert.same({ "hit", "idle", 0.25, 3 }, { machine:state(), machine:previous(), machine:time(), machine:frame() })
    assert.equal(9, shown(game, 16, 8))
    assert.same({ 6, 7, 7, 0, 0, 1 }, film(game, 6, 3))
  end)

  it("starts afresh where the animation and the state have gone", function()
    local states = { idle = { frames = "idle" }, hit = { frames = "hit" } }
    local game, hero = start(function()
      local sprite = grid()
      sprite.animations.hit = states.hit and "4-7"
      return { sprite = sprite, states = states }
    end)
    hero:set_state("hit")
    states = { idle = states.idle }
    assert.same({ "idle", 11 }, { restart(game):current_state(), shown(game) })
  end)
end)
