-- Small games for specs that need only a scene or a picture.
local brasa, test = require("brasa"), require("brasa.test")

local canvas = {}

-- Starts a 64x64 game whose one scene has this definition. `options` may hold `files` and brasa.setup's `settings`.
function canvas.start(definition, options)
  options = options or {}
  local game = test.start(function()
    brasa.setup(options.settings or { width = 64, height = 64 })
    brasa.scene("level", definition)
  end, options)
  return game, game:scene()
end

-- The picture that `draw` makes.
function canvas.draw(draw, options) return canvas.start({ draw = draw }, options):picture() end

-- The message of the error that `action` raises, after checking that it starts with a line of the calling spec.
function canvas.mistake(action)
  local ok, message = pcall(action)
  assert(not ok, "no error was raised")
  local file = debug.getinfo(action, "S").source:sub(2)
  assert(message:sub(1, #file + 1) == file .. ":", "the error is not at the caller's line: " .. message)
  return message:match("^.-:%d+: (.*)")
end

return canvas
