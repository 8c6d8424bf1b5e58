-- Kinds of edit to plain Lua. Each has the source of subject.lua and maybe other files, `play`, which uses the
-- subject before the edit, the `edit` as pairs of old and new text, and `check`, which gets what `play` returned.

local assert = require("luassert")

local COUNTER = [[
local M = {}
local step, count = 1, 0
function M.tick()
  count = count + step
  return count
end
return M
]]

local MAKER = [[
local M = {}
local bonus = 100
function M.make(start, spare)
  local total = start
  return function()
    total = total + 1
    return total
  end
end
return M
]]

local REGISTRY = [[
local M = { items = {}, list = {}, set = {} }
function M.add(name, item) M.items[name] = item end
function M.listen(listener) table.insert(M.list, listener) end
function M.connect(listener) M.set[listener] = true end
return M
]]

local function hot(call)
  local result
  for _ = 1, 300 do
    result = call()
  end
  return result
end

local function make_and_use(M)
  local stored = M.make(10, 7)
  stored()
  return { stored }
end

return {
  {
    "a function's body, keeping the local that it counts in",
    source = COUNTER,
    play = function(M) M.tick() end,
    edit = { "return count", "return count * 10" },
    check = function(M) assert.equal(20, M.tick()) end,
  },
  {
    "a constant in a local that compiled code has used",
    source = COUNTER,
    play = function(M) hot(M.tick) end,
    edit = { "1, 0", "2, 0" },
    check = function(M) assert.equal(900, hot(M.tick)) end,
  },
  {
    "the initial value of a local that the game has changed",
    source = COUNTER,
    play = function(M) M.tick() end,
    edit = { "1, 0", "1, 50" },
    check = function(M) assert.equal(51, M.tick()) end,
  },
  {
    "a constant that becomes a variable",
    source = COUNTER,
    play = function(M) hot(M.tick) end,
    edit = { "return count", "step = step + 1 return count" },
    check = function(M) assert.equal(300 + 300 * 301 / 2, hot(M.tick)) end,
  },
  {
    "a new local and a new function that share state with an old one",
    source = COUNTER,
    play = function(M) M.tick() end,
    edit = { "return M", "local big = 40\nfunction M.leap() count = count + big end\nreturn M" },
    check = function(M)
      M.leap()
      assert.equal(42, M.tick())
    end,
  },
  {
    "a removed function",
    source = "local M = {}\nfunction M.a() return 1 end\nfunction M.b() return 2 end\nreturn M",
    edit = { "function M.a() return 1 end\n", "" },
    check = function(M) assert.same({ nil, 2 }, { M.a, M.b() }) end,
  },
  {
    "a renamed function that is stored",
    source = COUNTER,
    play = function(M) return { M.tick, M.tick() } end,
    edit = { "M.tick", "M.advance" },
    check = function(M, held) assert.same({ nil, 2, 3 }, { M.tick, M.advance(), held[1]() }) end,
  },
  {
    "reordered functions",
    source = "local M = {}\nfunction M.a() return 1 end\nfunction M.b() return 2 end\nreturn M",
    play = function(M) return { M.a, M.b } end,
    edit = { "M.a() return 1", "M.B() return 20", "M.b() return 2", "M.a() return 10", "M.B", "M.b" },
    check = function(_, held) assert.same({ 10, 20 }, { held[1](), held[2]() }) end,
  },
  {
    "lines added above, which errors then count",
    source = "return { fail = function() error('here') end }",
    play = function(M) return { M.fail } end,
    edit = { "return", "\n\nreturn" },
    check = function(_, held) assert.equal("subject.lua:3: here", select(2, pcall(held[1]))) end,
  },
  {
    "a recursive local function",
    source = "local function sum(n) return n == 0 and 0 or n + sum(n - 1) end\nreturn { sum = sum }",
    edit = { "n + sum", "2 * n + sum" },
    check = function(M) assert.equal(12, M.sum(3)) end,
  },
  {
    "a function that another file copied into a local",
    source = "local tick = require('counter').tick\nreturn { run = function() return tick() end }",
    files = { ["counter.lua"] = COUNTER },
    play = function(M) hot(M.run) end,
    edit = { path = "counter.lua", "return count", "return -count" },
    check = function(M) assert.equal(-600, hot(M.run)) end,
  },
  {
    "a constant that other files copied, one from another",
    source = "local top, laps = require('car').top, 0\nreturn { lap = function() laps = laps + 1 return top, laps end }",
    files = { ["car.lua"] = "return { top = 2 * require('config').speed }", ["config.lua"] = "return { speed = 5 }" },
    play = function(M) M.lap() end,
    edit = { path = "config.lua", "5", "8" },
    check = function(M) assert.same({ 16, 2 }, { M.lap() }) end,
  },
  {
    "a global constant that another file copied",
    source = "require('config')\nreturn { top = 2 * SPEED }",
    files = { ["config.lua"] = "SPEED = 5" },
    edit = { path = "config.lua", "5", "8" },
    check = function(M) assert.equal(16, M.top) end,
  },
  {
    "a file that returns a number",
    source = "local lives = require('lives')\nreturn { lives = function() return lives end }",
    files = { ["lives.lua"] = "return 3" },
    edit = { path = "lives.lua", "3", "9" },
    check = function(M) assert.same({ 9, 9 }, { M.lives(), require("lives") }) end,
  },
  {
    "a file that returns a function",
    source = "local n = 0\nreturn function() n = n + 1 return n end",
    play = function(count) count() end,
    edit = { "return n end", "return -n end" },
    check = function(count) assert.same({ -2, -3 }, { count(), require("subject")() }) end,
  },
  {
    "a file that ends in a tail call",
    source = "local n = 0\nreturn setmetatable({}, { __call = function() n = n + 1 return n end })",
    play = function(M) M() end,
    edit = { "n + 1", "n + 5" },
    check = function(M) assert.equal(6, M()) end,
  },
  {
    "a stored closure, keeping what it captured",
    source = MAKER,
    play = make_and_use,
    edit = { "total + 1", "total + 5" },
    check = function(_, held) assert.equal(16, held[1]()) end,
  },
  {
    "a stored closure that starts to use a file-level local",
    source = MAKER,
    play = make_and_use,
    edit = { "return total", "return total + bonus" },
    check = function(_, held) assert.equal(112, held[1]()) end,
  },
  {
    "a stored closure that needs a local it never captured, which is reported",
    source = MAKER,
    play = make_and_use,
    edit = { "return total", "return total + spare" },
    says = "subject.lua:5: a stored function keeps its old body: it now needs 'spare', which it never captured",
    check = function(M, held) assert.same({ 12, 3 }, { held[1](), M.make(0, 2)() }) end,
  },
  {
    "stored closures that share a variable which only now is assigned",
    source = [[
      return { make = function(n)
        local get = function() return n end
        local bump = function() return n + 1 end
        return { get, bump }
      end }]],
    play = function(M)
      local held = M.make(0)
      hot(held[1])
      return held
    end,
    edit = { "return n + 1", "n = n + 1" },
    check = function(_, held)
      assert.equal(300, hot(function() return held[2]() or held[1]() end))
    end,
  },
  {
    "a closure inside a closure",
    source = "return { make = function(a) return function(b) return function() return a + b end end end }",
    play = function(M) return { M.make(5), M.make(5)(3) } end,
    edit = { "a + b", "a * b" },
    check = function(_, held) assert.same({ 10, 15 }, { held[1](2)(), held[2]() }) end,
  },
  {
    "a closure held as a key, in a metatable and by a coroutine",
    source = MAKER,
    play = function(M)
      local waiting = coroutine.wrap(function(...)
        local own = M.make(0)
        coroutine.yield()
        return own(), (...)()
      end)
      waiting(M.make(100))
      return { { [M.make(10)] = true }, setmetatable({}, { __call = M.make(20) }), waiting }
    end,
    edit = { "total + 1", "total + 5" },
    check = function(_, held) assert.same({ 15, 25, 5, 105 }, { next(held[1])(), held[2](), held[3]() }) end,
  },
  {
    "a closure inserted before a stored one that is edited too",
    source = [[
      return { arm = function(on, state)
        on("hit", function() return state.hp - 1 end)
      end }]],
    play = function(M)
      local held = {}
      M.arm(function(name, callback) held[name] = callback end, { hp = 10 })
      return held
    end,
    edit = { 'on("hit"', 'on("heal", function() return state.hp + 1 end)\non("hit"', "- 1", "- 4" },
    check = function(_, held) assert.equal(6, held.hit()) end,
  },
  {
    "look-alike closures edited together, which is reported",
    source = [[
      return { arm = function(add)
        add(function() return 1 end)
        add(function() return 2 end)
      end }]],
    play = function(M)
      local held = {}
      M.arm(function(callback) held[#held + 1] = callback end)
      return held
    end,
    edit = { "return 2", "return 3", "return 1", "return 2" },
    says = "subject.lua:2: a stored function keeps its old body: it was removed from the file, or cannot be told",
    check = function(_, held) assert.same({ 1, 2 }, { held[1](), held[2]() }) end,
  },
  {
    "one of two identical closures",
    source = "return { make = function() return {\nfunction() return 1 end,\nfunction() return 1 end } end }",
    play = function(M) return M.make() end,
    edit = { "1 end }", "2 end }" },
    check = function(_, held) assert.same({ 1, 2 }, { held[1](), held[2]() }) end,
  },
  {
    "one of two look-alike closures on a line",
    source = "return { make = function() return { function() return 1 end, function() return 2 end } end }",
    play = function(M) return M.make() end,
    edit = { "return 2", "return 3" },
    check = function(_, held) assert.same({ 1, 3 }, { held[1](), held[2]() }) end,
  },
  {
    "a list of look-alike functions, all edited",
    source = "return {\nfunction() return 1 end,\nfunction() return 2 end,\n}",
    play = function(M) return { M[1], M[2] } end,
    edit = { "return 1", "return 3", "return 2", "return 4" },
    check = function(M, held) assert.same({ 3, 4, 3, 4 }, { M[1](), M[2](), held[1](), held[2]() }) end,
  },
  {
    "a coroutine's running function, which is reported, and the function that it calls",
    source = [[
      local function word() return "old" end
      return { run = function()
        while true do coroutine.yield("old " .. word()) end
      end }]],
    play = function(M)
      local thread = coroutine.wrap(M.run)
      return { thread, thread() }
    end,
    edit = { '"old"', '"new"', '"old "', '"new "' },
    says = "subject.lua:2: a coroutine runs this function's old body until it returns",
    check = function(M, held) assert.same({ "old new", "new new" }, { held[1](), coroutine.wrap(M.run)() }) end,
  },
  {
    "the function of a coroutine that has never been resumed",
    source = [[return { make = function(word) return coroutine.wrap(function() return "old " .. word end) end }]],
    play = function(M) return M.make("one") end,
    edit = { "old", "new" },
    check = function(_, held) assert.equal("new one", held()) end,
  },
  {
    "a top level that writes through another file's functions, each of which names its fields",
    source = 'require("scores").add(1)',
    files = {
      ["scores.lua"] = [[
        local hidden, calls = { book = { total = 0 } }, 0
        local function count() calls = calls + 1 end
        local function add(points) hidden.book.total = hidden.book.total + points count() end
        return { add = add, read = function() return hidden.book.total, calls end }]],
    },
    edit = { "require", "-- the same\nrequire" },
    check = function() assert.same({ 1, 1 }, { require("scores").read() }) end,
  },
  {
    "what a function that another file's top level called depends on",
    source = 'local units = require("units")\nreturn { reach = units.metres(2), name = units.name() }',
    files = {
      ["units.lua"] = [[local units, PIXELS = {}, 16
        function units.scale() return PIXELS end
        function units.metres(count) return count * units.scale() end
        function units.name() return "metre" end
        return units]],
    },
    edit = { path = "units.lua", "16", "20" },
    check = function(M) assert.same({ reach = 40, name = "metre" }, M) end,
  },
  {
    "a module that is a function, which another file's top level called as it required it",
    source = 'local five = require("sums")(10)\nreturn { five }',
    files = { ["sums.lua"] = "return function(n) return n / 2 end" },
    edit = { path = "sums.lua", "/ 2", "/ 5" },
    check = function(M) assert.same({ 2 }, M) end,
  },
  {
    "a global function, and a module that is a function, which another file's top level called",
    source = 'local half = require("sums")\nreturn { half(10), DOUBLE(10) }',
    files = { ["sums.lua"] = "function DOUBLE(n) return n * 2 end\nreturn function(n) return n / 2 end" },
    edit = { path = "sums.lua", "* 2", "* 3", "/ 2", "/ 5" },
    check = function(M) assert.same({ 2, 30 }, M) end,
  },
  {
    "a new coroutine at the top level, which shares the file's locals",
    source = COUNTER,
    play = function(M) M.tick() end,
    edit = { "return M", "M.leap = coroutine.wrap(function() count = count + 10 end)\nreturn M" },
    check = function(M) assert.equal(12, M.tick(M.leap())) end,
  },
  {
    "a class from a library that copies methods down to its subclasses",
    source = [[
      local Foe = require("class")()
      function Foe:hit() return 1 end
      return { Foe = Foe, Bat = require("class")(Foe) }]],
    files = {
      ["class.lua"] = [[
        local heirs = setmetatable({}, { __mode = "k" })
        local function declare(class, name, method)
          class.methods[name] = method
          for heir in pairs(heirs[class]) do declare(heir, name, method) end
        end
        return function(parent)
          local class = { methods = {} }
          class.methods.__index, heirs[class] = class.methods, {}
          function class.new() return setmetatable({}, class.methods) end
          for name, method in pairs(parent and parent.methods or {}) do
            if name ~= "__index" then class.methods[name] = method end
          end
          if parent then heirs[parent][class] = true end
          return setmetatable(class, { __newindex = declare })
        end]],
    },
    play = function(M) return M.Bat.new() end,
    edit = { "return 1 end", "return 2 end function Foe:flee() return 3 end" },
    check = function(M, bat)
      M.Foe.later = math.abs
      assert.same({ 2, 3, 2, math.abs }, { bat:hit(), bat:flee(), M.Bat.new():hit(), bat.later })
    end,
  },
  {
    "a wrapper round another file's function, which is not wrapped again",
    source = "local counter = require('counter')\nlocal tick = counter.tick\nfunction counter.tick() return tick() + 10 end\nreturn counter",
    files = { ["counter.lua"] = COUNTER },
    edit = { "10", "20" },
    check = function(M) assert.equal(21, M.tick()) end,
  },
  {
    "globals whose lines are removed, one of which the game still sets",
    source = "CHEAT, SCORE = true, 0\nreturn { add = function() SCORE = 5 end }",
    play = function(M) M.add() end,
    edit = { "CHEAT, SCORE = true, 0", "-- CHEAT = true" },
    check = function() assert.same({ nil, 5 }, { _G.CHEAT, _G.SCORE }) end,
  },
  {
    "a file that forbids unknown globals",
    source = "setmetatable(_G, { __index = function(_, name) error(name) end })\nreturn { n = 1 }",
    edit = { "1", "2" },
    check = function(M)
      local strict = not pcall(function() return _G.unknown end)
      setmetatable(_G, nil)
      assert.same({ 2, true }, { M.n, strict })
    end,
  },
  {
    "an error after writes deep inside another file's state, which changes nothing",
    source = "return require('state')",
    files = { ["state.lua"] = "return { player = { stats = { hp = 3 } }, foes = { { hp = 1 } } }" },
    edit = {
      "return",
      "local state = require('state') state.player.stats.hp = 0 state.foes[1].hp = 0 error('no') return",
    },
    fails = "subject.lua:1: no",
    check = function(M) assert.same({ 3, 1 }, { M.player.stats.hp, M.foes[1].hp }) end,
  },
  {
    "an error after writes that only name their fields or use the standard library, which changes nothing",
    source = "return require('state')",
    files = { ["state.lua"] = "return { player = { stats = { hp = 3 } }, foes = { { hp = 1 } } }" },
    edit = {
      "return",
      "local state = require('state') state.player.stats.hp = 0 table.remove(state.foes).hp = 0 x() return",
    },
    fails = "subject.lua:1: attempt to call",
    check = function(M) assert.same({ 3, 1 }, { M.player.stats.hp, M.foes[1].hp }) end,
  },
  {
    "a closure whose pairs loop the virtual machine has rewritten",
    source = "return { make = function() return function(t) for _, v in pairs(t) do return v end end end }",
    play = function(M)
      local first = M.make()
      setfenv(first, { pairs = ipairs })({ 1 })
      return { first }
    end,
    edit = { "return v", "return -v" },
    check = function(_, held) assert.equal(-4, held[1]({ 4 })) end,
  },
  {
    "closures that the top level made in a loop, each with its own count",
    source = "local M = {}\nfor i = 1, 2 do local n = 0\nM[i] = function() n = n + i return n end end\nreturn M",
    play = function(M) M[2](M[2](M[1]())) end,
    edit = { "return n", "return -n" },
    check = function(M) assert.same({ -2, -6 }, { M[1](), M[2]() }) end,
  },
  {
    "the argument of another file's closure maker",
    source = "return { next = require('maker')(1) }",
    files = { ["maker.lua"] = "return function(step) local n = 0 return function() n = n + step return n end end" },
    play = function(M) M.next() end,
    edit = { "(1)", "(10)" },
    check = function(M) assert.equal(11, M.next()) end,
  },
  {
    "a block inserted before others whose locals have the same name",
    source = [[
      local M = {}
      do local n = 0 function M.a() n = n + 1 return n end end
      do local n = 0 function M.b() n = n + 10 return n end end
      return M]],
    play = function(M) M.a(M.b()) end,
    edit = { "M = {}", "M = {}\ndo local n = 0 function M.c() n = n + 100 return n end end" },
    check = function(M) assert.same({ 2, 20, 100 }, { M.a(), M.b(), M.c() }) end,
  },
  {
    "a field deep in a table whose neighbour is state",
    source = "return { a = { b = { speed = 1, score = 0, bad = 0 / 0 } } }",
    play = function(M)
      M.a.b.score, M.a.b.extra, M.a.b.bad = 7, true, 1
      return M.a.b
    end,
    edit = { "speed = 1", "speed = 2, added = 3" },
    check = function(M, held)
      assert.same({ speed = 2, score = 7, added = 3, extra = true, bad = 1 }, held)
      assert.equal(held, M.a.b)
    end,
  },
  {
    "a neighbour of fields that the game cleared or replaced",
    source = "return { key = {}, door = { open = false }, start = function() end, n = 1 }",
    play = function(M)
      M.key, M.door, M.start = nil, "gone", nil
    end,
    edit = { "n = 1", "n = 2" },
    check = function(M) assert.same({ door = "gone", n = 2 }, M) end,
  },
  {
    "a table that becomes a number, and a number that becomes a table",
    source = "return { size = { w = 1 }, speed = 2 }",
    edit = { "{ w = 1 }", "5", "2", "{ x = 3 }" },
    check = function(M) assert.same({ size = 5, speed = { x = 3 } }, M) end,
  },
  {
    "a neighbour of a list that the game filled",
    source = "return { bag = { 'map' }, n = 1 }",
    play = function(M) table.insert(M.bag, 1, "key") end,
    edit = { "n = 1", "n = 2" },
    check = function(M) assert.same({ "key", "map" }, M.bag) end,
  },
  {
    "a list that the game has shortened, which is replaced in place",
    source = "return { queue = { 'a', 'b', 'c' } }",
    play = function(M) return M.queue, table.remove(M.queue, 1) end,
    edit = { "'c'", "'d'" },
    check = function(_, held) assert.same({ "a", "b", "d" }, held) end,
  },
  {
    "a list that the game has shuffled, which is replaced",
    source = "return { 'a', 'b', 'c' }",
    play = function(M)
      M[1], M[2] = M[2], M[1]
    end,
    edit = { "'b'", "'x'" },
    check = function(M) assert.same({ "a", "x", "c" }, M) end,
  },
  {
    "a record inserted in a list of records with state",
    source = "return { { name = 'a', hits = 0 }, { name = 'b', hits = 0 } }",
    play = function(M) M[2].hits = 4 end,
    edit = { "{ name = 'b'", "{ name = 'x', hits = 0 }, { name = 'b'" },
    check = function(M) assert.same({ 0, 0, 4, "b" }, { M[1].hits, M[2].hits, M[3].hits, M[3].name }) end,
  },
  {
    "a neighbour of a large grid that the game has dug in",
    source = "local grid = {}\nfor y = 1, 100 do grid[y] = { { hp = 1 }, { hp = 1 } } end\nreturn { grid = grid, n = 1 }",
    play = function(M) M.grid[7][2].hp = 0 end,
    edit = { "n = 1", "n = 2" },
    check = function(M) assert.same({ 2, 0 }, { M.n, M.grid[7][2].hp }) end,
  },
  {
    "one cell of a large grid that the game has dug in",
    source = "local grid = {}\nfor y = 1, 100 do grid[y] = { { hp = 1 }, { hp = 1 } } end\nreturn grid",
    play = function(grid)
      grid[7][2].hp, grid[9][1].hp = 0, 0
    end,
    edit = { "return", "grid[9][2].hp = 5\nreturn" },
    check = function(grid) assert.same({ 0, 0, 5 }, { grid[7][2].hp, grid[9][1].hp, grid[9][2].hp }) end,
  },
  {
    "a table to which the game no longer points as it first did",
    source = "local M = { idle = { speed = 0 }, run = { speed = 0 } }\nM.current = M.idle\nreturn M",
    play = function(M)
      M.current, M.idle.speed = M.run, 9
    end,
    edit = { "idle = {", "idle = { calm = true," },
    check = function(M)
      assert.same({ { speed = 9, calm = true }, { speed = 0 } }, { M.idle, M.run })
      assert.equal(M.run, M.current)
    end,
  },
  {
    "which table or function a field starts with",
    source = "local M = { a = {}, b = {}, f = function() end, g = function() return 1 end }\nM.t, M.u = M.a, M.f\nreturn M",
    edit = { "M.a, M.f", "M.b, M.g" },
    check = function(M) assert.is_true(M.t == M.b and M.u == M.g) end,
  },
  {
    "a table in a cycle, and one used as a key",
    source = "local a = { n = 1 }\na.self = a\nreturn { a = a, weights = { [a] = 2 } }",
    edit = { "n = 1", "n = 5", "= 2", "= 3" },
    check = function(M) assert.same({ 5, 3, nil }, { M.a.self.n, M.weights[M.a], next(M.weights, M.a) }) end,
  },
  {
    "a class's method and a new metamethod, for its live instances",
    source = [[
      local Point = {}
      Point.__index = Point
      function Point.new(x) return setmetatable({ x = x }, Point) end
      function Point:get() return self.x end
      return Point]],
    play = function(Point) return Point.new(4) end,
    edit = { "return self.x end", "return -self.x end\nfunction Point:__tostring() return 'at ' .. self.x end" },
    check = function(Point, point)
      assert.same({ -4, "at 4" }, { point:get(), tostring(point) })
      assert.equal(Point, getmetatable(Point.new(1)))
    end,
  },
  {
    "a method added to a class whose methods another file copied",
    source = "local Child = {}\nfor name, method in pairs(require('base')) do Child[name] = method end\nreturn Child",
    files = { ["base.lua"] = "return { a = function() return 1 end }" },
    edit = { path = "base.lua", "end }", "end, b = function() return 2 end }" },
    check = function(M) assert.same({ 1, 2 }, { M.a(), M.b() }) end,
  },
  {
    "globals: a constant, a function and a removed function beside state",
    source = "score, speed = 0, 1\nfunction add() score = score + speed end\nfunction gone() end\nreturn _G",
    play = function(G) G.add() end,
    edit = { "0, 1", "0, 5", "+ speed", "+ 2 * speed", "function gone() end", "" },
    check = function(G)
      G.add()
      assert.same({ 11 }, { G.score, G.gone })
    end,
  },
  {
    "a file that makes a global table which the files it requires fill",
    source = "Game = { lives = 3, score = 0 }\nrequire('rules')\nGame.bonus = Game.double(Game.lives)\nreturn Game",
    files = { ["rules.lua"] = "function Game.double(n) return 2 * n end" },
    play = function(Game) Game.score = 8 end,
    edit = { "3", "4" },
    check = function(Game) assert.same({ 4, 8, 8, 2 }, { Game.lives, Game.score, Game.bonus, Game.double(1) }) end,
  },
  {
    "an item that the top level hands to another file",
    source = "local registry = require('registry')\nregistry.add('sword', { damage = 5, uses = 0 })\nreturn registry",
    files = { ["registry.lua"] = REGISTRY },
    play = function(M) M.items.sword.uses = 3 end,
    edit = { "5", "7" },
    check = function(M) assert.same({ sword = { damage = 7, uses = 3 } }, M.items) end,
  },
  {
    "listeners in another file's list and set, which are not doubled",
    source = [[
      local registry = require("registry")
      registry.listen(function() return "a" end)
      registry.listen({ n = 1, m = 1 })
      registry.connect(function() return "b" end)
      return registry]],
    files = { ["registry.lua"] = REGISTRY },
    edit = { '"a"', '"A"', '"b"', '"B"', "n = 1", "n = 2" },
    check = function(M)
      local connected = next(M.set)
      assert.same({ 2, "A", 2, "B" }, { #M.list, M.list[1](), M.list[2].n, connected(), next(M.set, connected) })
    end,
  },
  {
    "a listener removed from another file's list, and one added to its set",
    source = "local registry = require('registry')\nregistry.listen(function() return 1 end)\nreturn registry",
    files = { ["registry.lua"] = REGISTRY },
    edit = { "listen(function() return 1 end)", "connect(function(a, b) print(a, b) end)" },
    check = function(M) assert.same({ 0, "function" }, { #M.list, type(next(M.set)) }) end,
  },
  {
    "a name that another file insists is unique",
    source = "local unique = require('unique')\nunique.add('a', 1)\nreturn unique",
    files = { ["unique.lua"] = "local M = {}\nfunction M.add(k, v) assert(not M[k], 'taken') M[k] = v end\nreturn M" },
    edit = { "1", "2" },
    check = function(M) assert.equal(2, M.a) end,
  },
  {
    "a neighbour of values from the clock and from chance",
    source = "return { at = os.clock(), luck = math.random(), random = math.random, n = 1 }",
    play = function(M) return { M.at, M.luck, math.random } end,
    edit = { "n = 1", "n = 2" },
    check = function(M, held) assert.same(held, { M.at, M.luck, M.random }) end,
  },
  {
    "a require of a new file",
    source = "return {}",
    edit = { "{}", "{ tick = require('later.counter').tick }" },
    add = { ["later/counter/init.lua"] = COUNTER },
    check = function(M) assert.same({ 1, 2 }, { M.tick(), require("later.counter").tick() }) end,
  },
  {
    "a file saved with a byte order mark, a #! line and CRLF",
    source = MAKER,
    play = make_and_use,
    edit = { "local M", "\239\187\191#!/usr/bin/env brasa\r\nlocal M", "total + 1\n", "total + 5\r\n" },
    check = function(_, held) assert.equal(16, held[1]()) end,
  },
  {
    "a file with its own environment",
    source = "local M = { n = 0 }\nsetfenv(1, M)\nfunction tick() n = n + 1 return n end\nreturn M",
    play = function(M) M.tick() end,
    edit = { "n + 1", "n + 5" },
    check = function(M) assert.same({ 6, 6 }, { M.tick(), M.n }) end,
  },
  {
    "a syntax error, which changes nothing",
    source = COUNTER,
    play = function(M) M.tick() end,
    edit = { "1, 0", "5, 0", "return count", "return count +" },
    fails = "subject.lua:6: unexpected symbol near 'end'",
    check = function(M) assert.equal(2, M.tick()) end,
  },
  {
    "an error after writes to globals and other files, which changes nothing",
    source = "return { counter = require('counter'), n = 1 }",
    files = { ["counter.lua"] = COUNTER, ["registry.lua"] = REGISTRY },
    play = function() require("registry") end,
    edit = {
      "return",
      "leak = 1 require('counter').tick() require('counter').tick = nil require('registry').listen(1)\nerror({})\nreturn",
    },
    fails = "subject.lua:2: table: ",
    check = function(M) assert.same({ nil, 1, {} }, { rawget(_G, "leak"), M.counter.tick(), require("registry").list }) end,
  },
}
