local notices, sounds, test = require("brasa.notices"), require("spec.support.sounds"), require("brasa.test")

local SOURCE = [[
  local brasa = require("brasa")
  local audio, input = brasa.audio, brasa.input
  brasa.setup { id = "carry", width = 8, height = 8 }
  local Level, MAP = brasa.scene("level", { carry_on = true, n = 0 }), { tile = 8, rows = { ".." }, legend = { ["."] = {} } }
  brasa.entity("box", { states = { idle = {} } })
  local function count(self) return { press = function() self.n = self.n + 1 end } end
  local function presses(self, game) self.n = 0 game:press("space") return self.n end
  %s
  function Level:enter() %s end
  function Level:play(game) %s end
  function Level:report(game) return { %s } end
]]

local function start(case)
  local main = SOURCE:format(case.top or "", case.enter or "", case.play or "", case.report or "")
  return test.start { ["main.lua"] = main, ["a.wav"] = sounds.tone(440, 1) }
end

local CASES = {
  { "a first map", play = "self:load_map(MAP)", report = "self.map.bounds.w", { 16 } },
  {
    "logical buttons",
    enter = "self.first = input.button('space', count(self)) input.button('space', count(self))",
    play = "self.first:remove() input.button('space', count(self)) self.last = input.button('space', count(self))",
    report = "presses(self, game), self.last.action",
    { 3, "space" },
  },
  {
    "a track",
    play = "audio.music('a.wav', { volume = 0.5 })",
    report = "select(2, audio.current_music())",
    { "a.wav" },
  },
  {
    "silence",
    enter = "audio.music('a.wav')",
    play = "audio.stop_music()",
    report = "not audio.current_music()",
    { true },
  },
  {
    "a synthesised sound",
    play = "self.s = audio.synth('jump', 4)",
    report = "self.s == audio.synth('jump', 4)",
    { true },
  },
  {
    "cameras",
    enter = "self.camera.dead_zone = { w = 1, h = 1 }",
    play = "self.camera:follow(nil, { bounds = { x = 0, y = 0, w = 50, h = 50 }, smoothing = 0.4 }) "
      .. "self.camera.dead_zone, self.small = nil, self:add_camera { zoom = 3 }",
    report = "self.camera.bounds.w, self.camera.smoothing, not self.camera.dead_zone, self.small.zoom",
    { 50, 0.4, true, 3 },
  },
  { "the status", play = "brasa.set_status('game_over')", report = "brasa.status()", { "game_over" } },
  {
    "the game's time",
    play = "game:step(30) brasa.time.set_scale(0.5)",
    report = "brasa.time.now(), brasa.time.ticks(), brasa.time.scale()",
    { 0.5, 30, 0.5 },
  },
  {
    "a state that was added",
    play = "self.box = self:spawn('box') self.box:machine():add_state('mad', {}):set_state('mad')",
    report = "self.box:current_state()",
    { "mad" },
  },
}

describe("a resumed scene keeps from its play", function()
  for _, case in ipairs(CASES) do
    it(case[1], function()
      local game = start(case)
      game:scene():play(game)
      game:restart()
      game:restart()
      assert.same({ case[2], {} }, { game:scene():report(game), notices.list })
    end)
  end
end)

describe("a resumed game", function()
  it("has what its top levels worked out from another seed's random numbers", function()
    local game = start {
      top = [[local SEED, stars = math.random(1e6), {}
        local deck = brasa.random.shuffle { { "a" }, { "b" }, { "c", high = true }, { "d" }, { "e" }, { "f" } }
        local moves = brasa.random.shuffle { { 1, function() return 1 end }, { 2, function() return 2 end }, { 3, function() return 3 end } }
        for index = 1, math.random(200) do stars[index] = { index } end]],
      enter = "self:load_map { tile = 1, rows = { ('.'):rep(SEED % 100 + 1) }, legend = MAP.legend }",
      play = "self.card, self.stars = deck[2], stars",
      report = "SEED, #stars, stars[#stars][1], moves[1][1], moves[1][2](), moves[2][2](), "
        .. "self.map.bounds.w, require('brasa.loading').copy(deck), self.card == deck[2]",
    }
    game:scene():play()
    local before = game:scene():report()
    for seed = 2, 4 do
      require("brasa.game").launch.seed = seed
      game:restart()
      assert.same({ before, {} }, { game:scene():report(), notices.list })
    end
  end)

  it(
    "keeps what its top levels read from a save that was written after it, although they drew random numbers",
    function()
      local game = start {
        top = [[local best, _ = brasa.save.read("best") or { 0 }, math.random()
        function Level:exit() brasa.save.write("best", { 8 }) end]],
        report = "best[1]",
      }
      game:scene().n = 1
      game:restart()
      assert.same({ 1, { 8 } }, { game:scene().n, game:scene():report() })
    end
  )

  it("is saved again as soon as it goes on to another scene that carries on", function()
    local game = start {}
    game:restart()
    require("brasa").switch("level")
    game:step()
    local saved = require("brasa.save.store").read("carry-on", 1)
    assert.equal("level", saved.scenes[1].name)
  end)
end)
