-- The only command of an executable that holds a game.

local embedded = require("brasa.host.embedded")
local host_files = require("brasa.host.files")
local output = require("brasa.host.output")
local runner = require("brasa.runner")

local options = { unpack(runner.OPTIONS) }
table.insert(options, { name = "licences", help = "Show the licences of the engine and its fonts" })

local function show_licences()
  for _, path in ipairs(require("brasa.embedded").files("licences/")) do
    io.write(("== %s ==\n\n%s\n"):format(path:match("/(.*)/"), embedded.read(path)))
  end
  return 0
end

---@type brasa.Command
return {
  usage = "[OPTIONS] [-- ARGS]",
  summary = "Plays the game.",
  options = options,
  start = function(arguments)
    if arguments.licences then return show_licences() end
    if not host_files.is_archive(output.binary()) then
      error(output.binary() .. ": the game at the end of this file is missing or cut short; get it again", 0)
    end
    arguments.packed, arguments.rest = true, arguments[1] and { unpack(arguments) } or arguments.rest
    return runner.start_game(output.binary(), arguments)
  end,
  frame = function() return (runner.frame()) end,
}
