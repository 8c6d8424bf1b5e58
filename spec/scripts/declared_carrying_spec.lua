local editor, test = require("spec.support.editor"), require("brasa.test")

local MAIN = [[
local brasa = require("brasa")
brasa.setup { id = "declared" }
brasa.entity("door")
brasa.entity("bell", { setup = function(self) self:after(0.05, function() self.rung = true end) end })
brasa.plugin { name = "own", components = { link = { to = "entity" } }, config = { parsers = {
  heap = function() return function(scene) scene:spawn("door", { name = "heaped", x = 40 }) end end,
} } }
brasa.scene("room", { carry_on = true, enter = function(self) %s end })
]]
local A, B = '<door name="a" x="1"/>', '<door name="b" x="2"/>'

describe("a declared scene that carries on", function()
  local game

  local function start(enter, text)
    game = test.start { ["main.lua"] = MAIN:format(enter), ["level.xml"] = "<scene>" .. (text or A .. B) .. "</scene>" }
  end

  local function edit(...)
    editor.replace(game, "level.xml", ...)
    assert.equal("", editor.step(game))
  end

  -- Saves the file and restarts before the game has seen it.
  local function restart_with(text)
    game:write("level.xml", "<scene>" .. text .. "</scene>")
    game:restart()
  end

  local function doors()
    local list = {}
    for door in game:scene():each("door") do
      table.insert(list, ("%s=%g%s"):format(door.name, door.x, door.note or ""))
    end
    table.sort(list)
    return table.concat(list, " ")
  end

  it("gives an edit to the element's own entity after one was added or removed", function()
    start('self:load("level.xml")')
    edit(A, '<door name="n" x="5"/>', B, B .. '<door name="z" x="8"/>')
    game:restart()
    edit('x="5"', 'x="6"', 'x="2"', 'x="9"')
    assert.equal("b=9 n=6 z=8", doors())
    edit('<door name="n" x="6"/>', "")
    assert.equal("b=9 z=8", doors())
  end)

  it("applies what was edited while it was closed, and keeps what the game had changed", function()
    start([[local made, own = self:load("level.xml"), self:spawn("door", { name = "own" })
      brasa.events.on("mark", function() made.b.note, own.note = "*", "+" end)]])
    game:scene():first("door").x = 30
    restart_with('<door name="n" x="4"/>' .. A .. '<door name="b" x="7"/><bell/>')
    require("brasa").events.emit("mark")
    game:step(5)
    assert.equal("a=30 b=7* n=4 own=0+", doors())
    assert.is_true(game:scene():first("bell").rung)
    restart_with(A)
    assert.equal("a=30 own=0+", doors())
  end)

  it("goes on following a file that was loaded after `enter`", function()
    start('self:after(0.05, function() self:load("level.xml") end)')
    game:step(5)
    game:restart()
    game:restart()
    edit('x="2"', 'x="9"')
    assert.equal("a=1 b=9", doors())
  end)

  it("spawns a file that `enter` has come to load, and follows one that was renamed", function()
    start("--[[load]]")
    game:edit("main.lua", "--[[load]]", 'self:load("level.xml")')
    game:restart()
    assert.equal("a=1 b=2", doors())
    game:scene():first("door").x = 30
    game:write("cellar.xml", "<scene>" .. A .. '<door name="b" x="7"/></scene>')
    game:edit("main.lua", "level.xml", "cellar.xml")
    assert(os.remove(require("brasa.files").root() .. "/level.xml"))
    game:restart()
    assert.equal("a=30 b=7", doors())
  end)

  it("leaves the dead dead, and knows references and what a parser built", function()
    start('self:load("level.xml")', A .. B .. '<entity link.to="b"/><heap/>')
    game:scene():first("door"):die()
    game:restart()
    assert.equal("b=2 heaped=40", doors())
    assert.equal("b", game:scene():first("entity"):get("link.to").name)
    edit("<heap/>", "", 'x="1"', 'x="3"')
    assert.equal("a=3 b=2", doors())
  end)

  it("keeps a spawner's members apart from those of one that was added before it", function()
    local old = '<spawner name="old" x="500" of="door" count="2"/>'
    start('self:load("level.xml")', old)
    restart_with('<spawner name="new" x="9" of="door" count="1"/>' .. old)
    assert.equal("nil=500 nil=500 nil=9", doors())
  end)
end)
