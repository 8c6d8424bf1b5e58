local generated = require("generated")

local COUNTS = { 16, 256, 4096 }

return {
  {
    name = "sprites.frames",
    sizes = { 4, 10000 },
    brasa = function(count)
      local sprites, range = require("brasa").sprites, ("walk{1-%d}"):format(count)
      return function() return sprites.frames(range) end
    end,
  },
  {
    name = "sprites.sheet (a grid)",
    sizes = COUNTS,
    brasa = function(count)
      generated {}
      local sprites, side = require("brasa").sprites, math.sqrt(count)
      return function() return sprites.sheet("grid", { image = "tiles.png", columns = side, rows = side }) end
    end,
  },
  {
    name = "sprites.sheet (a file)",
    sizes = COUNTS,
    brasa = function(count)
      local frames, frame = {}, '"a %d":{"frame":{"x":%d,"y":%d,"w":8,"h":8},"sourceSize":{"w":8,"h":8},"duration":100}'
      for index = 0, count - 1 do
        frames[index + 1] = frame:format(index, index % 64 * 8, math.floor(index / 64) * 8)
      end
      generated { ["tiles.json"] = '{"frames":{' .. table.concat(frames, ",") .. "}}" }
      local assets, sprites = require("brasa.assets"), require("brasa").sprites
      return function()
        sprites.sheet("file", { file = "tiles.json" })
        assets.forget(assets.list("sheet")[1].value)
      end
    end,
  },
}
