-- Runs the real binary in a process of its own.
local dir, path, utils = require("pl.dir"), require("pl.path"), require("pl.utils")
local places = require("brasa.test.places")

local process = { binary = require("brasa.host.files").binary_folder() .. "brasa" }
-- Under plain busted, the running binary is LuaJIT's.
if not path.isfile(process.binary) then process.binary = path.abspath("build/brasa") end

-- Runs a shell command line and returns { code, output, errors }. Saves go to a folder that is then removed, unless the
-- command sets XDG_DATA_HOME itself.
function process.shell(command)
  local errors_path = os.tmpname()
  local line = "export XDG_DATA_HOME=%s.data; (%s) 2>%s </dev/null; printf '\\n%%d' $?; rm -rf $XDG_DATA_HOME"
  local pipe = assert(io.popen(line:format(errors_path, command, errors_path)))
  local output, code = pipe:read("*a"):match("^(.*)\n(%d+)$")
  pipe:close()
  local errors = utils.readfile(errors_path)
  os.remove(errors_path)
  return { code = tonumber(code), output = output, errors = errors }
end

-- Runs brasa with a list of arguments.
function process.run(arguments)
  return process.shell("timeout 600 " .. utils.quote_arg { process.binary, unpack(arguments) })
end

-- Calls `use(folder)` with a temporary folder that holds these files, by path, and returns what it returns.
function process.with_folder(files, use)
  local folder = places.new_folder()
  for name, contents in pairs(files) do
    assert(dir.makepath(path.dirname(folder .. "/" .. name)))
    assert(utils.writefile(folder .. "/" .. name, contents, true))
  end
  local ok, result = pcall(use, folder)
  places.remove(folder)
  return ok and result or (not ok and error(result, 0))
end

-- Runs a game made of these files headless, with more arguments.
function process.play(files, ...)
  local arguments = { ... }
  return process.with_folder(
    files,
    function(folder) return process.run { "run", folder, "--headless", unpack(arguments) } end
  )
end

function process.resident_megabytes()
  return tonumber(utils.readfile("/proc/self/status"):match("VmRSS:%s*(%d+)")) / 1024
end

return process
