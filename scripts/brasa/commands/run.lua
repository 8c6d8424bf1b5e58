-- brasa run

local command_line = require("brasa.command_line")
local runner = require("brasa.runner")

local options = { unpack(runner.OPTIONS) }
table.insert(options, {
  name = "loop-limit",
  value = "SECONDS",
  convert = command_line.whole_number(0),
  help = "In a window, a longer frame is an endless loop (default 4; 0 for none)",
})
table.insert(options, { name = "no-rewind", help = "In a window, take no snapshots for rewinding" })
table.insert(options, { name = "checked", help = "Check each index into a component's array, as in specs" })

---@type brasa.Command
return {
  usage = "GAME [OPTIONS] [-- ARGS]",
  summary = "Runs the main.lua of a folder or zip file, and reloads what is saved. `brasa GAME` is the same.",
  options = options,
  start = function(arguments)
    if #arguments ~= 1 then return command_line.refuse("name one game folder; a game's own arguments go after --") end
    return runner.start_game((arguments[1]:gsub("^main%.lua$", "."):gsub("/main%.lua$", "")), arguments)
  end,
  frame = function() return (runner.frame()) end,
}
