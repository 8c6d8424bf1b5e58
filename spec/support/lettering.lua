-- What the specs of text share: a wide canvas, and ways to measure the ink on it.
local canvas, embedded = require("spec.support.canvas"), require("brasa.host.embedded")

local lettering = {}

-- Starts a 240x120 game that calls `draw`, and returns it.
function lettering.start(draw, files)
  return (canvas.start({ draw = draw }, { files = files, settings = { width = 240, height = 120 } }))
end

function lettering.draw(draw, files) return lettering.start(draw, files):picture() end

-- Starts a game, and returns the function that gives the picture which its argument draws there, and the game.
function lettering.easel(files)
  local current
  local game = lettering.start(function() return current and current() end, files)
  return function(draw, target)
    current = draw
    return game:picture(target)
  end, game
end

-- How many white pixels' worth of red a picture holds, and the mean x of it.
function lettering.ink(picture)
  local total, moment = 0, 0
  for index = 0, picture.width * picture.height - 1 do
    local red = picture.bytes:byte(index * 4 + 1) / 255
    total, moment = total + red, moment + red * (index % picture.width + 0.5)
  end
  return total, moment / total
end

-- The contents of a built-in font's file, such as "DejaVuSansMono".
function lettering.font_file(name) return (embedded.read(("fonts/%s.ttf"):format(name))) end

return lettering
