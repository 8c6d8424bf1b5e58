-- ./dev bench calls [FILE [PATTERN]]: times the cases of cases/ in both engines, and prints a table. It fails if a call is slower
-- than LÖVE's, if ten times the size costs more than it should, or if the reference lists a function that has no case.
local shell = require("spec.bench.shell")

local ROUNDS = tonumber(os.getenv("ROUNDS")) or 3
-- Calls this close are equal, as far as the stopwatch can tell.
local SLACK, SLACK_NANOSECONDS = 1.1, 2
-- Larger inputs fall out of the processor's caches, and sorting them adds a logarithm.
local GROWTH = 3

local only_file, pattern = arg[2], arg[3] or ""
local rows, order, problems = {}, {}, {}

local function collect(engine, command)
  local output = shell.output("GALLIUM_NOOP=1 " .. command .. " && echo finished")
  assert(output:find("finished\n$"), command .. " failed:\n" .. output)
  for name, size, nanoseconds in output:gmatch("([^\n\t]+)\t(%d+)\t([%d.]+)") do
    local key = name .. "\t" .. size
    if not rows[key] then table.insert(order, key) end
    rows[key] = rows[key] or { name = name, size = tonumber(size) }
    rows[key][engine] = math.min(rows[key][engine] or math.huge, tonumber(nanoseconds))
  end
end

for file in shell.output("ls spec/bench/calls/cases"):gmatch("([%w_]+)%.lua") do
  for _ = 1, (only_file or file) == file and ROUNDS or 0 do
    collect("brasa", ("build/brasa run spec/bench/calls --headless -- %s '%s'"):format(file, pattern))
    collect("love", ("love spec/bench/calls %s '%s'"):format(file, pattern))
  end
end

-- The test kit works only inside busted, so spec/bench/kit.lua times it.
local OF_KIT = { test = true, test_game = true, recording = true, picture = true }

local timed, previous = {}, {}
print("| Call | Size | ns | LÖVE ns | Ratio |\n| --- | ---: | ---: | ---: | ---: |")
for _, key in ipairs(order) do
  local row = rows[key]
  local theirs = row.love and ("%.0f | %.1f×"):format(row.love, row.love / math.max(row.brasa, 0.1)) or " | "
  print(("| %s | %d | %.0f | %s |"):format(row.name, row.size, row.brasa, theirs))
  if row.love and row.brasa > row.love * SLACK + SLACK_NANOSECONDS then
    table.insert(problems, ("%s at %d is slower than LÖVE's"):format(row.name, row.size))
  end
  if
    previous.name == row.name and row.brasa > (previous.brasa + SLACK_NANOSECONDS) * row.size / previous.size * GROWTH
  then
    table.insert(problems, ("%s grows faster than its input at %d"):format(row.name, row.size))
  end
  for name in row.name:gsub(" *%b()", ""):gmatch("[^, ]+") do
    timed[name] = true
  end
  previous = row
end

for name in shell.output("cat docs/reference/*.md"):gmatch("\n### `([%w_]+[.:][%w_]+)%(") do
  if not only_file and not timed[name] and not OF_KIT[name:match("^[%w_]+")] then
    table.insert(problems, name .. " has no case")
  end
end
print(problems[1] and "\n" .. table.concat(problems, "\n") or "\nNo call is slower than LÖVE's.")
os.exit(problems[1] and 1 or 0)
