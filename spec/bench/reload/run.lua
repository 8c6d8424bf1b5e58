-- luajit spec/bench/reload/run.lua: times reloads in a generated game of 200 files with 100,000 live tables and 5,000
-- stored closures, from closing the saved file to the end of the first frame that runs the new code. Then it compares
-- a frame's time and the memory in use before and after a thousand reloads. It exits 1 if a target is missed.

local shell = require("spec.bench.shell")

local FILES, TARGET_MS = 200, 50

local CASES = {
  { name = "body", what = "The body of the 5,000 closures", target = TARGET_MS },
  { name = "constant", what = "A constant that another file copied", target = TARGET_MS },
  { name = "helper", what = "The same body, in a file whose top level calls the game's code", target = TARGET_MS },
  { name = "loop", what = "The same, where that code loops over a table that leads to all the others" },
}

local WORLD = [[
local world = { things = {}, callbacks = {}, notes = 0 }
function world.note() world.notes = world.notes + 1 end
function world.tally() for _ in pairs(world) do world.note() end end
return world]]

local function write(path, text)
  local stream = assert(io.open(path, "w"))
  stream:write(text)
  stream:close()
end

local function module_source(number, case)
  local lines = {
    'local brasa, world = require("brasa"), require("world")',
    ({ helper = "world.note()", loop = "world.tally()" })[case] or "",
    ('local Kind = brasa.entity("kind%d", { speed = 1 })'):format(number),
    "local M, count = { constant = 0 }, 0",
    "function M.make(step) return function() count = count + step return 0 end end",
  }
  for index = 1, 20 do
    lines[#lines + 1] = ([[
function Kind:act%d(dt)
  count = count + #world.things * %d
  if count > self.speed then self.x = self.x + dt * M.constant end
end]]):format(index, index)
  end
  return table.concat(lines, "\n") .. "\nreturn M\n"
end

local function play(case, ...)
  local folder = shell.output("mktemp -d"):match("[^\n]+")
  local parts = case == "many" and 1 or FILES - 3
  for number = 1, parts do
    write(("%s/part%d.lua"):format(folder, number), module_source(number, case))
  end
  write(folder .. "/world.lua", WORLD)
  write(folder .. "/reader.lua", 'local constant = require("part1").constant return function() return constant end')
  write(folder .. "/main.lua", assert(io.open("spec/bench/reload/game.lua")):read("*a"))
  local output = shell.output(("build/brasa run '%s' --headless -- %s %d %d %d"):format(folder, case, parts, ...))
  os.execute(("rm -r '%s'"):format(folder))
  local figures = {}
  for name, value in output:gmatch("([%w_]+)=([%d.]+)") do
    figures[name] = tonumber(value)
  end
  return figures.median_ms and figures or error(output, 0)
end

local missed = false
local function verdict(reached)
  missed = missed or not reached
  return reached and "" or " MISSED"
end

print("| Edit | First save ms | Median ms | Slowest ms | Target ms |\n| --- | ---: | ---: | ---: | ---: |")
for _, case in ipairs(CASES) do
  local result = play(case.name, 100000, 21)
  local target = case.target and case.target .. verdict(result.median_ms < case.target) or ""
  print(
    ("| %s | %.1f | %.1f | %.1f | %s |"):format(case.what, result.first_ms, result.median_ms, result.most_ms, target)
  )
end
local result = play("many", 2000, 1000)
print(
  ("\nAfter 10 and 1,000 reloads: %.3f and %.3f ms a tick%s, %.0f and %.0f KB%s"):format(
    result.early_ms,
    result.late_ms,
    verdict(result.late_ms < 1.25 * result.early_ms),
    result.early_kb,
    result.late_kb,
    verdict(result.late_kb < 1.05 * result.early_kb)
  )
)
os.exit(missed and 1 or 0)
