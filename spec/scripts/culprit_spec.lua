local process = require("spec.support.process")

local function errors_of(code, files)
  files["main.lua"] = 'local brasa = require("brasa")\n' .. code
  return process.play(files, "--frames", "3").errors
end

describe("an error in a built-in system", function()
  it("names the element that declared the entity", function()
    local errors = errors_of('brasa.scene("room", { enter = function(self) self:load("level.xml") end })', {
      ["level.xml"] = '<scene>\n<entity/>\n<entity name="hero" body.size="8" platformer.jump="jmup"/></scene>',
    })
    assert.matches("^level.xml:3: the 'entity' named 'hero': unknown action", errors)
  end)

  it("names the kind of an entity that was spawned", function()
    local code = [[brasa.entity("hero", { body = { w = 8, h = 8 }, components = { "platformer" } })
      brasa.scene("room", { enter = function(self) self:spawn("hero") end })]]
    assert.matches("^main.lua:2: the 'hero': unknown action", errors_of(code, {}))
  end)

  it("names an effect and its shader", function()
    local code = [[brasa.effect("fade", { fields = { amount = 2 }, shader = "fade.glsl" })
      brasa.scene("room", { enter = function(self) self:spawn("fade") end })]]
    local errors = errors_of(code, { ["fade.glsl"] = "vec4 shade(vec2 uv) { return image(uv); }" })
    assert.matches("^main.lua:2: the effect 'fade' with the shader fade.glsl: unknown uniform 'amount'", errors)
  end)
end)
