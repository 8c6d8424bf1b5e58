local brasa, sheets = require("brasa"), require("spec.support.sheets")

describe("an entity that is told random things", function()
  it("draws the frame that its animator names, and fails only with a message for the game", function()
    local random, entity = brasa.random.new(7), nil
    local function grid(walk)
      return { image = "hero.png", w = 4, animations = { idle = "11", walk = walk, hit = "4-6" } }
    end
    local SPRITES =
      { grid("0-3"), grid("9-7"), { slots = { a = { group = grid("0-3") }, b = { sprite = false, y = 8 } } } }
    local VALUES = { "walk", "hit", "idle", "2-5", "a", "b", "{", 0, 1, 2, 0.13, -1, 1e308, 0 / 0, true, false, {} }
    for _, value in ipairs { SPRITES[1], SPRITES[2], { loop = false }, { restart = true }, { speed = 50 } } do
      table.insert(VALUES, value)
    end
    local function value() return VALUES[random:integer(1, #VALUES + 4)] end
    local function call(owner, names) owner[random:choice(names)](owner, value(), random:chance(0.5) and value() or nil) end
    local ACTIONS = {
      function() entity.sprite = random:choice(SPRITES) end,
      function() call(entity, { "play", "play", "set_state", "set_slot", "play_slots", "slot_definition" }) end,
      function() call(entity:machine(), { "set_state", "restart", "frame", "progress" }) end,
      function()
        local animator = entity:animator(random:chance(0.2) and "a" or nil)
        call(animator, { "play", "pause", "seek", "step", "reset", "set_speed", "set_loop", "animations", "progress" })
      end,
    }
    local function act()
      local ok, problem = pcall(random:choice(ACTIONS))
      assert(ok or (problem:find("random_play_spec.lua:%d+: ") and not problem:find("attempt to")), problem)
    end
    local game
    game, entity = sheets.start {
      sprite = SPRITES[1],
      states = { idle = { frames = "idle" }, hit = { frames = "hit", next_state = "walk" }, walk = { frames = "walk" } },
    }
    for round = 1, 400 do
      for _ = 1, 20 do
        act()
      end
      game:step(random:integer(0, 4))
      local name = entity:animator(entity.sprite.slots and "a" or nil):frame_name()
      assert.equal(tonumber(name) or -1, sheets.shown(game), "round " .. round)
    end
  end)
end)
