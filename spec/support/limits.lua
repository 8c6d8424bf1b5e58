-- Shows that input past a limit of docs/limits.md is refused at once, in a process with little time and memory.
local assert, process = require("luassert"), require("spec.support.process")

local limits = {}

local SECONDS, MEGABYTES = 10, 600

-- The sanitizers' own bookkeeping takes several times as much. Looking for leaks in a game that is cut off would take more still.
local OVERHEAD = process.binary:find("/sanitize/") and 6 or 1

local GAME = [[local brasa = require("brasa")
brasa.setup { width = 16, height = 16 }
local function attempt(scene) %s
end
brasa.scene("limit", { %s = function(scene)
  local ok, problem = pcall(attempt, scene)
  print(ok and "accepted" or problem)
  print(io.open("/proc/self/status"):read("*a"):match("VmHWM:%%s*(%%d+)"))
  os.exit(0)
end })]]

-- Runs `case.lua`, which sees `brasa` and `scene`, and expects an error that holds the text `case.message`. `case.files` are
-- the game's other files by path, `case.shell` runs first in its folder, `case.moment` is the scene's callback ("enter" by
-- default), and `case.megabytes` raises the cap for a limit that can only be passed by filling it.
function limits.refuses(case)
  local files = { ["main.lua"] = GAME:format(case.lua, case.moment or "enter") }
  for name, contents in pairs(case.files or {}) do
    files[name] = contents
  end
  local result = process.with_folder(files, function(folder)
    local line = "cd '%s' && %s && ulimit -t %d && ASAN_OPTIONS=detect_leaks=0 '%s' run . --headless --frames 2"
    return process.shell(line:format(folder, case.shell or "true", SECONDS * OVERHEAD, process.binary))
  end)
  assert.same({ 0, "" }, { result.code, result.errors })
  local problem, kilobytes = result.output:match("^(.*)\n(%d+)\n$")
  assert.matches(case.message, problem, 1, true)
  assert.is_true(kilobytes / 1024 < (case.megabytes or MEGABYTES) * OVERHEAD, kilobytes .. " KB at the peak")
end

return limits
