local editor, test = require("spec.support.editor"), require("brasa.test")
local embedded, random = require("brasa.host.embedded"), require("brasa.random")

local FILES, NAMES = { "a", "b", "c" }, { "p", "q", "r", "s" }

-- A program is, for each file, a constant, a list, and some named functions and kinds. Later files use earlier ones.
local BODIES = {
  "return LIMIT + %d",
  "return helper(%d)",
  "return #M.list * %d + (M.list[1] or 0)",
  "return M.deep.value * %d",
  "return borrowed + %d",
  "return lent(%d)",
  "local sum = 0 for _, item in ipairs(M.list) do sum = sum + item end return sum + %d",
}

local function source_of(file, previous)
  local lines = {
    ("\n"):rep(file.padding) .. 'local brasa, M = require("brasa"), {}',
    ("local LIMIT, calls = %d, 0"):format(file.limit),
    previous and ('local borrowed, lent = require("%s").deep.value, require("%s").helper'):format(previous, previous)
      or "local borrowed, lent = 0, math.abs",
    ("M.list, M.deep = { %s }, { value = %d + borrowed }"):format(table.concat(file.list, ", "), file.value),
    ("local function helper(n) return n * %d + LIMIT end"):format(file.factor),
    "M.helper = helper",
    "function M.count() calls = calls + 1 return calls end",
    ("function M.make(own) return function()\n  return own + (function() %s end)()\nend end"):format(file.stored),
  }
  for _, name in ipairs(file.order) do
    local body, id = file.bodies[name], file.name .. name
    if body then
      lines[#lines + 1] = ("function M.%s() %s end"):format(name, body)
      lines[#lines + 1] = ('brasa.entity("%s", { limit = LIMIT, get = function() %s end })'):format(id, body)
      lines[#lines + 1] = ('brasa.events.on("%s", function(out) out[#out + 1] = M.%s() end)'):format(id, name)
    end
  end
  table.insert(lines, file.broken and math.min(file.broken_at, #lines) or #lines + 1, file.broken or "")
  return table.concat(lines, "\n") .. "\nreturn M"
end

local function body(dice) return dice:choice(BODIES):format(dice:integer(9)) end

local EDITS = {
  function(file, dice) file.limit = dice:integer(9) end,
  function(file, dice) file.value = dice:integer(9) end,
  function(file, dice) file.factor = dice:integer(9) end,
  function(file, dice) file.padding = dice:integer(0, 3) end,
  function(file, dice) file.stored = body(dice) end,
  function(file, dice) file.bodies[dice:choice(NAMES)] = body(dice) end,
  function(file, dice) file.bodies[dice:choice(NAMES)] = nil end,
  function(file, dice) dice:shuffle(file.order) end,
  function(file, dice) table.insert(file.list, dice:integer(#file.list + 1), dice:integer(9)) end,
  function(file) table.remove(file.list, 1) end,
  function(file, dice)
    file.broken, file.broken_at = dice:choice { "local = 1", "error('no')", "leak = 1 leak()" }, dice:integer(2, 20)
  end,
}

-- All that the game's code does, with `stored` for the closures that M.make returns.
local function behaviour(game, stored)
  local seen = { leak = rawget(_G, "leak") }
  for _, file in ipairs(FILES) do
    local M = require(file)
    seen[file] = { list = { unpack(M.list) }, value = M.deep.value, stored = (stored[file] or M.make(100))() }
    for _, name in ipairs(NAMES) do
      local heard, defined, entity = {}, pcall(game:scene().spawn, game:scene(), file .. name)
      require("brasa").events.emit(file .. name, heard)
      seen[file][name] = { M[name] and M[name](), heard, defined and entity.get(), defined and entity.limit }
    end
  end
  return seen
end

local function sources_of(program)
  local sources = { ["main.lua"] = 'require("brasa").scene("level") require("c")' }
  for index, file in ipairs(program) do
    sources[file.name .. ".lua"] = source_of(file, FILES[index - 1])
  end
  return sources
end

local function save(game, program, written)
  for path, source in pairs(sources_of(program)) do
    if source ~= written[path] then game:write(path, source) end
    written[path] = source
  end
  return editor.step(game)
end

local function play(seed)
  local dice, program, stored = random.new(seed), {}, {}
  for index, name in ipairs(FILES) do
    program[index] = { name = name, limit = 1, value = 1, factor = 1, padding = 0, list = {}, stored = body(dice) }
    program[index].order, program[index].bodies = { unpack(NAMES) }, { p = body(dice) }
  end
  local written = sources_of(program)
  local game = test.start(written)
  for _, name in ipairs(FILES) do
    stored[name] = require(name).make(100)
  end
  for round = 1, 12 do
    local before, broken = behaviour(game, stored), false
    for _ = 1, dice:integer(3) do
      dice:choice(EDITS)(dice:choice(program), dice)
    end
    for _, file in ipairs(program) do
      broken = broken or file.broken ~= nil
    end
    local said = save(game, program, written)
    assert.equal(broken, said ~= "", said)
    if broken then assert.same(before, behaviour(game, stored)) end
    assert.equal(round, require("b").count())
    for _, file in ipairs(program) do
      if round == 12 or dice:chance(0.5) then file.broken = nil end
    end
  end
  assert.equal("", save(game, program, written))
  local reloaded = behaviour(game, stored)
  assert.same(behaviour(test.start(written), {}), reloaded)
end

describe("any sequence of good and broken edits", function()
  for seed = 1, tonumber(os.getenv("RELOAD_SEEDS")) or 4 do
    it(
      "ends with the code of a fresh start and the state that was played, with seed " .. seed,
      function() play(seed) end
    )
  end
end)

describe("the shooter", function()
  local function picture_after_playing(editing)
    local sources = {}
    for _, path in ipairs(require("pl.dir").getallfiles("games/shooter")) do
      sources[path:sub(#"games/shooter/" + 1)] = require("pl.utils").readfile(path, true)
    end
    local game = test.start(sources)
    game:press("enter")
    game:hold("space")
    for _, file in ipairs(require("brasa.modules").files) do
      game:step(40)
      if editing then game:write(file.path, "\n" .. file.source:gsub("function[%w_ .:]*%b()", "%0 local _ = 1")) end
      assert.equal("", editor.step(game))
    end
    return game:picture().bytes
  end

  it(
    "plays to the same picture when every function of every file is edited to no effect meanwhile",
    function() assert.is_true(picture_after_playing(false) == picture_after_playing(true)) end
  )
end)

describe("a thousand reloads", function()
  it("leave as much memory in use as a hundred", function()
    local SOURCE = [[
      local brasa, ticks = require("brasa"), 0
      local Hero = brasa.entity("hero", { bag = { size = N } })
      function Hero:update() ticks = ticks + 1 end
      brasa.events.on("ping", function() return N end)
      brasa.timer.every(1, function() return N end)
      brasa.scene("level", { enter = function(self)
        self.hero, self.stored = self:spawn("hero"), function() return ticks, N end
        self.thread = coroutine.wrap(function() while true do coroutine.yield() end end)
        self.thread()
      end })]]
    local source_text = ("local SOURCE = %q\n"):format(SOURCE)
      .. [[
      require("subject")
      require("brasa").system { name = "editor", group = "tools", update = function(_, _, scene)
        for number = 1, 1000 do
          local stream, broken = io.open(require("brasa.files").root() .. "/subject.lua", "w"), number % 10 == 5
          stream:write((SOURCE:gsub("N", broken and "error()" or number)))
          stream:close()
          assert(require("brasa.reload").apply { "subject.lua" } ~= broken)
          if number == 100 or number == 1000 then
            collectgarbage() collectgarbage()
            print(scene.hero.bag.size, select(2, scene.stored()), collectgarbage("count"))
          end
        end
      end }]]
    local files = { ["main.lua"] = source_text, ["subject.lua"] = SOURCE:gsub("N", "0") }
    local output = require("spec.support.process").play(files, "--frames", "1").output
    local early, late = output:match("^100\t100\t(%S+)\n1000\t1000\t(%S+)\n$")
    assert.near(tonumber(early), tonumber(late), 64, output)
  end)
end)

describe("the engine's scripts", function()
  it("are all understood as trees of functions whose captured variables are known", function()
    local bytecode, checked = require("brasa.reload.bytecode"), 0
    local function check(prototype)
      for index, name in ipairs(prototype.upvalue_names) do
        assert(prototype.upvalues[index].name == name)
      end
      for _, child in ipairs(prototype.children) do
        assert(bytecode.parse(string.dump(bytecode.factory(child)())).key == child.key)
        checked = checked + 1
        check(child)
      end
    end
    for index = 0, math.huge do
      local path = embedded.name(index)
      if not path then break end
      if path:find("%.lua$") then check(bytecode.tree(assert(load(embedded.read(path), "@" .. path)))) end
    end
    assert.is_true(checked > 1000)
  end)
end)
