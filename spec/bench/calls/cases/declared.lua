local generated = require("generated")

local function loading(name, path, opening, element, closing)
  return {
    name = name,
    sizes = { 10, 100, 1000 },
    most = 16,
    brasa = function(count, scene)
      local brasa = require("brasa")
      brasa.entity("pot", { litres = 1 })
      generated { [path] = opening .. element:rep(count, path:find("json") and ",\n" or "\n") .. closing }
      return function()
        require("brasa.assets").clear()
        for _, entity in ipairs(scene:load(path)) do
          entity:die()
        end
      end
    end,
  }
end

return {
  loading("scene:load (XML)", "a.xml", "<scene>", '<pot x="1" y="2" litres="3" body.size="4 4"/>', "</scene>"),
  loading(
    "scene:load (JSON)",
    "a.json",
    '{"children":[',
    '{"kind":"pot","x":1,"y":2,"litres":3,"body.size":[4,4]}',
    "]}"
  ),
  {
    name = "declared_element:read",
    brasa = function()
      local element = require("brasa.declared.elements").parse('<row kind="coin" count="5" y="12"/>', "a.xml")
      local defaults = { kind = "", count = 1, y = 0 }
      return function() return element:read(defaults) end
    end,
  },
}
