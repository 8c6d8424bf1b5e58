-- What the host's loop calls: it picks a module of brasa.commands by the command line and runs it.

local command_line = require("brasa.command_line")
local core = require("brasa.host.core")
local embedded = require("brasa.embedded")

---@class brasa.app
local app = {}

local BAD_USAGE = 2

---@type brasa.Command
local running

---@return string[] names
local function command_names()
  local names = { "run" }
  for _, module in ipairs(embedded.modules("brasa.commands")) do
    local name = module:match("[^.]+$")
    names[name] = module
    if name ~= "run" then table.insert(names, name) end
  end
  return names
end

---@param names string[]
---@return string
local function help(names)
  local parts = {}
  for _, name in ipairs(names) do
    table.insert(parts, command_line.help(name, require("brasa.commands." .. name)))
  end
  table.insert(parts, "brasa --help, brasa --version\n")
  return table.concat(parts, "\n")
end

---@return integer? exit_code
function app.start()
  local words, names = { unpack(arg) }, command_names()
  local name = names[words[1] or ""] and table.remove(words, 1)
  running = require("brasa.commands." .. (name or "run"))
  for _, word in ipairs(running.options and words or {}) do
    if word == "--" then break end
    if word == "--help" or word == "-h" or word == "--version" then
      io.write(word == "--version" and ("brasa %s\n"):format(core.version()) or help(name and { name } or names))
      return 0
    end
  end
  if not name and not words[1] then
    io.stderr:write(help(names))
    return BAD_USAGE
  end
  if not running.options then return running.start(words) end
  local arguments, problem = command_line.parse(words, running.options)
  if arguments then return running.start(arguments) end
  io.stderr:write("brasa: ", problem, "\n")
  return BAD_USAGE
end

---@return integer? exit_code
function app.frame() return (running.frame()) end

return app
