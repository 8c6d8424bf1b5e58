local process, test = require("spec.support.process"), require("brasa.test")

local function errors_of(main, files)
  files = files or {}
  files["main.lua"] = 'local brasa = require("brasa")\n' .. main
  return process.play(files, "--frames", "2").errors
end

describe("a mistake that Lua describes badly", function()
  it("gets the nearest of the engine's names", function()
    assert.matches(
      "^main.lua:2: attempt to call field 'colour' %(a nil value%); did you mean 'color'%?",
      errors_of("brasa.gfx.colour(1)")
    )
    assert.matches("did you mean 'rect'%?", errors_of("brasa.gfx.rectangle(1)"))
    assert.matches("did you mean 'spawn'%?", errors_of('brasa.scene("a", { enter = function(self) self:spwan() end })'))
    assert.matches("%(a nil value%)\n$", errors_of("brasa.gfx.juggle()"))
  end)

  it("is noticed in a callback's name, unless the right one is there too or it is a word of its own", function()
    assert.equal(
      "main.lua:2: the kind 'a' has 'on_colision', which the engine does not use; did you mean 'on_collision'?\n",
      errors_of('brasa.entity("a", { on_colision = print })')
    )
    assert.matches("did you mean 'update'", errors_of('brasa.scene("a", { Update = print })'))
    assert.equal("", errors_of('brasa.scene("a", { center = 1, edit = print, updates = 0, gravty = 1, gravity = 0 })'))
  end)

  it("names the function that calls itself without end, even compiled", function()
    local main =
      'local function flood(x) return flood(x + 1) + flood(x - 1) end\nbrasa.scene("a", { update = function() flood(1) end })'
    assert.matches("^main.lua:2: stack overflow\n", errors_of(main))
  end)

  it("names both files that define one kind", function()
    local errors =
      errors_of('require("other") brasa.entity("bat")', { ["other.lua"] = '\nrequire("brasa").entity("bat")' })
    assert.equal("main.lua:2: the kind 'bat' is already defined at other.lua:2\n", errors)
  end)
end)

describe("a data file that a top level reads", function()
  it("reloads its script when it is saved, and the script's state stays", function()
    local game = test.start {
      ["level.txt"] = "ab",
      ["main.lua"] = [[local brasa = require("brasa")
        local rows, ticks = { top = brasa.files.read("LEVEL.txt"):upper() }, 0
        brasa.scene("a", { update = function(self) ticks = ticks + 1; self.seen = rows.top .. ticks end })]],
    }
    game:step()
    for index, text in ipairs { "cd", "ab" } do
      game:write("level.txt", text)
      game:step()
      assert.equal(text:upper() .. index + 1, game:scene().seen)
    end
  end)
end)
