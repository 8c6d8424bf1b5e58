local editor, test = require("spec.support.editor"), require("brasa.test")

-- In each case subject.lua works out 20 at its top level, and an edit of c.lua from 10 to 11 makes that 22.
local C = "local c = {}\nfunction c.g(n)\n  return n * 10\nend\nreturn c"
local CALL = 'return { require("b").f(2) }'

local CASES = {
  { "a third file's function", b = 'local c = require("c")\nreturn { f = function(n) return c.g(n) end }' },
  {
    "two more files, a local helper and a copied function",
    b = 'local d, b = require "d", {}\nlocal function help(n) return d.h(n) end\nfunction b.f(n) return help(n) end\nreturn b',
    d = 'local g = require("c").g\nlocal d = {}\nd.h = function(n)\n  return g(n)\nend\nreturn d',
  },
  { "a function that a third file hands on", b = 'local c = require("c")\nreturn { f = c.g }' },
  { "a module that a third file hands on", b = 'return { c = require("c") }', 'return { require("b").c.g(2) }' },
  { "its own helper", 'local c = require("c")\nlocal function reach()\n  return c.g(2)\nend\nreturn { reach() }' },
  { "a function that it passes", 'local c = require("c")\nreturn { select(2, pcall(c.g, 2)) }' },
  { "a nameless function", 'local c = require("c")\nreturn { (function()\n  return c.g(2)\nend)() }' },
  { "a function that requires the file", b = 'return { f = function(n) return require("c").g(n) end }' },
  {
    "a constant that a third file's class reads",
    c = "return { scale = 10 }",
    b = 'local c, Box = require("c"), {}\nfunction Box.area(n) return n * c.scale end\nreturn { Box = Box }',
    'local b = require("b")\nreturn { b.Box.area(2) }',
  },
  {
    "a local constant",
    c = "local SCALE = 10\nreturn { g = function(n) return n * SCALE end }",
    b = 'local c = require("c")\nreturn { f = function(n) return c.g(n) end }',
  },
  {
    "a global constant",
    c = "SCALE = 10",
    b = 'require("c")\nreturn { f = function(n) return n * SCALE end }',
  },
  {
    "global functions",
    c = "function G(n) return n * 10 end",
    b = "function F(n) return G(n) end",
    first = 'require("c") require("b")',
    "return { F(2) }",
  },
  {
    "a method of an object that a third file makes",
    c = "local V = {}\nV.__index = V\nfunction V:size() return self[1] * 10 end\nreturn V",
    b = 'local V = require("c")\nreturn { f = function(n) return setmetatable({ n }, V) end }',
    'return { require("b").f(2):size() }',
  },
  {
    "a metamethod",
    c = "local V = {}\nfunction V.__add(a, n) return a[1] * n * 10 end\nfunction V.new(n) return setmetatable({ n }, V) end\nreturn V",
    b = 'local V = require("c")\nreturn { f = function(n) return V.new(n) + 1 end }',
  },
  {
    "a computed key",
    b = 'local c = require("c")\nreturn { f = function(n) return c[("G"):lower()](n) end }',
  },
  {
    "a list of functions",
    c = "local steps = {\n  function(n) return n * 10 end,\n}\nreturn { g = function(n) return steps[1](n) end }",
    b = 'local c = require("c")\nreturn { f = function(n) return c.g(n) end }',
  },
  {
    "a function that was registered with a third file",
    c = 'local b = require("b")\nb.add("ten", function(n) return n * 10 end)',
    b = "local all = {}\nreturn { add = function(name, f) all[name] = f end, f = function(n) return all.ten(n) end }",
    first = 'require("c")',
  },
  {
    "a callback in a table that it passes",
    b = "return { f = function(given) return given.size(2) end }",
    'local b, c = require("b"), require("c")\nlocal n = b.f {\n  size = function(n) return c.g(n) end,\n}\nreturn { n }',
  },
  {
    "a method of a class that it hands to a third file",
    b = "return { f = function(class) return class.size(2) end }",
    'local b, c, Box = require("b"), require("c"), {}\nfunction Box.size(n) return c.g(n) end\nreturn { b.f(Box) }',
  },
  {
    "a module that is a function",
    c = "return function(n) return n * 10 end",
    b = 'local times = require("c")\nreturn function(n) return times(n) end',
    'local through = require("b")\nreturn { through(2) }',
  },
  {
    "a function between strings and comments that look like code",
    b = [==[local c, b = require("c"), { "function", '\' end (', [[
      { function ]] } --[=[ function
      ]=] -- function (
      function b.f(n) if n == "end" then repeat until n end return c.g(n) end
      return b]==],
  },
}

describe("a value that a top level worked out follows an edit through", function()
  for _, case in ipairs(CASES) do
    it(case[1], function()
      local game = test.start {
        ["main.lua"] = (case.first or "") .. '\nrequire("subject")',
        ["subject.lua"] = case[2] or CALL,
        ["b.lua"] = case.b,
        ["c.lua"] = case.c or C,
        ["d.lua"] = case.d,
      }
      assert.same({ 20 }, require("subject"))
      editor.replace(game, "c.lua", "10", "11")
      assert.same({ "", { 22 } }, { editor.step(game), require("subject") })
    end)
  end
end)

describe("an edit of a function", function()
  it("runs no top level that cannot have called it", function()
    -- Each run of a top level adds to a real file, which no reload takes back.
    local function noting(name, source)
      local note = 'local log = io.open(require("brasa").files.root() .. "/log", "a") log:write("%s ") log:close()\n'
      return note:format(name) .. source
    end
    local game = test.start {
      ["main.lua"] = noting("main", 'require("user")\nrequire("other")\nrequire("caller")'),
      ["c.lua"] = "local c = {}\nfunction c.g(n) return n * 10 end\nfunction c.h() return 1 end\nreturn c",
      ["user.lua"] = noting(
        "user",
        'local g = require("c").g\nrequire("brasa").scene("s", { update = function() g(1) end })'
      ),
      ["other.lua"] = noting("other", 'local c = require("c")\nreturn { c.h(), g = 1, "g" } -- c.g()'),
      ["caller.lua"] = noting("caller", 'require("user")\nreturn { require("c").g(1) }'),
    }
    game:write("log", "")
    editor.replace(game, "c.lua", "10", "11")
    assert.equal("", editor.step(game))
    assert.equal("caller caller ", require("brasa").files.read("log"))
    assert.same({ 11 }, require("caller"))
  end)
end)
