local brasa, canvas, sheets = require("brasa"), require("spec.support.canvas"), require("spec.support.sheets")

local function start(states, more)
  more = more or {}
  more.sprite, more.states = { image = "hero.png", w = 4, animations = { spin = "8-9" } }, states
  return sheets.start(more)
end

-- States that note their callbacks in one list.
local function logged(states)
  local log = {}
  for name, state in pairs(states) do
    for _, callback in ipairs(type(state) == "table" and { "on_enter", "on_exit", "on_complete" } or {}) do
      local own = state[callback]
      state[callback] = function(owner)
        if own then own(owner) end
        table.insert(log, callback:sub(4) .. " " .. name)
      end
    end
  end
  return states, log
end

describe("a state machine", function()
  it("flies an arrow, explodes it and removes it", function()
    local game, arrow = start {
      start = "fly",
      fly = { frames = "0-1", on_update = function(self, dt) self.flown = (self.flown or 0) + dt end },
      explode = { frames = "4-6", speed = 20, next_state = "done" },
      done = { on_enter = function(self) self:die() end },
    }
    game:step(6)
    assert.same({ 1, 0, 1 }, sheets.film(game, 3))
    assert.near(0.3, arrow.flown, 1e-9)
    arrow:set_state("explode")
    assert.same({ 4, 5, 6, -1 }, sheets.film(game, 4, 3))
    assert.is_false(arrow:is_alive())
    arrow:set_state("fly")
    assert.is_nil(arrow:current_state())
  end)

  it("enters its first state after setup", function()
    local function enter(self) self.seen = self.hp end
    local _, hero = start({ idle = { on_enter = enter } }, { setup = function(self) self.hp = 3 end })
    assert.equal(3, hero.seen)
  end)

  it("exits and then enters, and stays when it is set to the current state", function()
    local states, log = logged { idle = {}, run = {} }
    local game, hero = start(states)
    game:step()
    hero:set_state("run")
    hero:set_state("run")
    hero:machine():restart()
    assert.same({ "enter idle", "exit idle", "enter run", "exit run", "enter run" }, log)
  end)

  it("tells its state, previous state, time, frame, progress and completion", function()
    local game, hero = start { idle = {}, hit = { frames = "0-3", loop = false } }
    local machine = hero:machine()
    assert.same({ "idle", nil, nil, 0 }, { machine:state(), machine:previous(), machine:frame(), machine:progress() })
    game:step(5)
    machine:set_state("hit")
    game:step(12)
    assert.same(
      { "idle", 0.2, 3, false },
      { machine:previous(), machine:time(), machine:frame(), machine:is_complete() }
    )
    assert.near(0.5, machine:progress(), 1e-9)
    game:step(12)
    assert.same({ "hit", 4, 1, true }, { machine:state(), machine:frame(), machine:progress(), machine:is_complete() })
  end)

  it("makes a change from a callback once that returns", function()
    local function go(name)
      return function(self) self:set_state(name) end
    end
    local states, log = logged {
      start = "a",
      a = { on_update = go("b") },
      b = { on_enter = go("c"), on_exit = go("d") },
      c = {},
      d = { frames = "0", next_state = "a", on_complete = go("e") },
      e = {},
    }
    start(states):step(20)
    assert.equal(
      "enter a, exit a, enter b, exit b, enter c, exit c, enter d, complete d, exit d, enter e",
      table.concat(log, ", ")
    )
  end)

  it("completes a state after its duration, with no sprite at all", function()
    local game, hero = sheets.start { states = { idle = { duration = 0.5, next_state = "chase" }, chase = {} } }
    game:step(15)
    assert.equal(0.5, hero:machine():progress())
    game:step(14)
    assert.equal("idle", hero:current_state())
    game:step()
    assert.equal("chase", hero:current_state())
  end)

  it("lets the last animation play on in a state with no frames, which it does not complete", function()
    local game, hero = start { idle = { frames = "spin" }, think = { next_state = "idle" } }
    game:step(3)
    hero:set_state("think")
    assert.same({ 8, 9, 8, 9 }, sheets.film(game, 4))
    assert.equal("think", hero:current_state())
  end)

  it("goes on when the game plays its state's animation too", function()
    local game, hero = start { idle = { frames = "spin", next_state = "done" }, done = {} }
    game:step(6)
    hero:play("spin")
    game:step(6)
    assert.equal("done", hero:current_state())
  end)

  it("adds and replaces states on one entity alone", function()
    local game, hero = start { idle = { frames = "0-3" } }
    local other = game:scene():spawn("hero")
    game:step(6)
    hero:machine():add_state("idle", { frames = "4-7" }):add_state("sleep", {})
    assert.same({ 5, 6 }, sheets.film(game, 2))
    assert.same({ { "idle", "sleep" }, { "idle" } }, { hero:machine():state_names(), other:machine():state_names() })
  end)

  it("can be built on an entity that has no states", function()
    local game, hero = sheets.start {}
    hero:machine():add_state("count", { on_update = function(self) self.n = (self.n or 0) + 1 end }):set_state("count")
    game:step(3)
    assert.equal(3, hero.n)
  end)

  it("stops when its owner dies in on_exit", function()
    local states, log = logged { idle = { on_exit = function(self) self:die() end }, run = {} }
    local game, hero = start(states)
    game:step()
    hero:set_state("run")
    game:step()
    assert.same({ "enter idle", "exit idle" }, log)
  end)

  it("goes on after a callback's error", function()
    local game, hero = start { idle = { on_update = function(self) assert(self.mended) end }, run = {} }
    assert.has_error(function() game:step() end)
    hero.mended = true
    hero:set_state("run")
    game:step()
    assert.equal("run", hero:current_state())
  end)

  it("leaves the field 'state' to the game", function()
    local game, hero = start({ idle = {} }, { state = "mine" })
    game:step()
    assert.same({ "mine", "idle" }, { hero.state, hero:current_state() })
  end)

  it("looks at the names in all of its states when its kind is first spawned", function()
    assert.error_matches(function() start { idle = {}, lost = { next_state = "idel" } } end, "unknown state 'idel'")
    start { idle = {}, blank = { frames = "spn" } }
    local expected = "unknown animation 'spn'; did you mean 'spin'%? %(for the state 'blank'"
    assert.matches(expected, require("brasa.notices").list[1].message)
    local function add(self) self:machine():add_state("done", {}) end
    local _, hero = start({ idle = { next_state = "done" } }, { setup = add })
    assert.same({ "done", "idle" }, hero:machine():state_names())
  end)

  it("names what is wrong", function()
    local game, hero = start {
      idle = {},
      ping = { on_enter = function(self) self:set_state("pong") end },
      pong = { on_enter = function(self) self:set_state("ping") end },
    }
    hero:machine():add_state("lost", { next_state = "idel" }):add_state("blank", { frames = "spn" })
    for expected, action in
      brasa.pairs {
        ["unknown state 'pnig'; did you mean 'ping'?"] = function() hero:set_state("pnig") end,
        ["unknown state 'idel'; did you mean 'idle'?"] = function() hero:set_state("lost") end,
        ["hero.png: unknown animation 'spn'; did you mean 'spin'?"] = function() hero:set_state("blank") end,
        ["the states 'pong' and 'ping' keep changing: 100 times at once"] = function() hero:set_state("ping") end,
        ["state 'a': unknown state option 'on_entre'; did you mean 'on_enter'?"] = function()
          hero.states = { a = { on_entre = print } }
        end,
      }
    do
      assert.equal(expected, canvas.mistake(action))
      game:step()
    end
  end)
end)
