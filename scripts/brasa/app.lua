-- What the host's loop calls: it picks a module of brasa.commands by the command line and runs it.

local command_line = require("brasa.command_line")
local core = require("brasa.host.core")
local embedded = require("brasa.embedded")
local host_files = require("brasa.host.files")
local output = require("brasa.host.output")

jit.off(true, true) -- this runs once a frame, so compiling it would only make frames uneven

---@class brasa.app
local app = {}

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
    table.insert(parts, command_line.help("brasa " .. name, require("brasa.commands." .. name)))
  end
  table.insert(parts, "brasa --help, brasa --version\n")
  return table.concat(parts, "\n")
end

local function show_version()
  io.write(("brasa %s\n"):format(core.version()))
  return 0
end

---@return integer? exit_code
function app.start()
  if arg[1] == "--version" then return show_version() end -- before a command loads the engine
  local words, names = { unpack(arg) }, command_names()
  local packed = output.mark():find("1$") or host_files.is_archive(output.binary())
  local name = packed and "" or names[words[1] or ""] and table.remove(words, 1)
  running = require(packed and "brasa.packed" or "brasa.commands." .. (name or "run"))
  for _, word in ipairs(running.options and words or {}) do
    if word == "--" then break end
    if word == "--version" then return show_version() end
    if word == "--help" or word == "-h" then
      io.write(name and command_line.help(packed and arg[0] or "brasa " .. name, running) or help(names))
      return 0
    end
  end
  if not name and not words[1] then
    io.stderr:write(help(names))
    return command_line.BAD_USAGE
  end
  local arguments, problem = command_line.parse(words, running.options)
  if not arguments then return command_line.refuse(problem) end
  local ok, result = pcall(running.start, arguments)
  if ok then return result end
  io.stderr:write("brasa: ", tostring(result), "\n")
  return 1
end

---@return integer? exit_code
function app.frame() return (running.frame()) end

return app
