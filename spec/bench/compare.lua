-- ./dev bench [WORKLOAD...]: runs brasa and LÖVE in turn, and prints a table of ratios. docs/performance.md has the method.
-- LÖVE's side of the headline workloads lies outside the project, in ../shared/bench/love or the folder LOVE_BENCH.

local LOVE_BENCH = os.getenv("LOVE_BENCH") or "../shared/bench/love"
local ROUNDS, ENGINE_FRAMES, WHOLE_FRAMES, START_ROUNDS = 5, 120, 15, 15

local WORKLOADS, shell = require("spec.bench.workloads"), require("spec.bench.shell")

local function median(list)
  table.sort(list)
  return list[math.ceil(#list / 2)]
end

local function brasa_command(name, count, frames, slow)
  return ("build/brasa run spec/bench/game --headless -- %s %d %s"):format(name, count, slow and "3 1" or frames)
end

local function love_command(name, count, frames, own)
  return ("love '%s' %s %d %d"):format(own and "spec/bench/love" or LOVE_BENCH, name, count, frames)
end

-- Runs each command in turn, several times over, and returns for each the medians of what it reported.
local function measure(commands, rounds)
  local samples, results = {}, {}
  for _ = 1, rounds do
    for index, command in ipairs(commands) do
      local output = shell.output(command)
      assert(output:find("=%d"), command .. " failed:\n" .. output)
      samples[index] = samples[index] or {}
      for name, value in output:gmatch("([%w_]+)=(%-?[%d.]+)") do
        samples[index][name] = samples[index][name] or {}
        table.insert(samples[index][name], tonumber(value))
      end
    end
  end
  for index, by_name in ipairs(samples) do
    results[index] = {}
    for name, values in pairs(by_name) do
      results[index][name] = median(values)
    end
  end
  return results
end

-- Returns brasa's result and LÖVE's best median.
local function compare(workload, prefix, frames, rounds)
  local commands, best = { prefix .. brasa_command(workload.name, workload.count, frames, workload.slow) }, nil
  for _, name in ipairs(workload.love or { workload.name }) do
    table.insert(commands, prefix .. love_command(name, workload.count, frames, workload.own))
  end
  local results = measure(commands, rounds)
  for index = 2, #results do
    best = math.min(best or math.huge, results[index].median_ms)
  end
  return results[1], best
end

local missed = {}

local function verdict(what, reached)
  if not reached then table.insert(missed, what) end
  return reached and "" or " MISSED"
end

local function figure(value) return value and (value < 10 and "%.3f" or "%.1f"):format(value) or "" end

local function run_workload(workload)
  local ours, theirs = compare(workload, "GALLIUM_NOOP=1 ", ENGINE_FRAMES, workload.slow and 1 or ROUNDS)
  local ratio, target, whole = "", "", { "", "", "" }
  if theirs then
    local ours_whole, theirs_whole = compare(workload, "", WHOLE_FRAMES, 3)
    local reached = workload.within and ours.median_ms <= theirs + workload.within
      or theirs / ours.median_ms >= (workload.target or 1)
    ratio = ("%.1f×%s"):format(theirs / ours.median_ms, verdict(workload.name, reached))
    target = workload.within and ("+%g ms"):format(workload.within) or ("%g×"):format(workload.target or 1)
    local whole_ratio = theirs_whole / ours_whole.median_ms
    whole = { figure(ours_whole.median_ms), figure(theirs_whole) }
    whole[3] = ("%.2f×%s"):format(whole_ratio, verdict(workload.name .. " (whole frame)", whole_ratio >= 1))
  end
  local cells =
    { workload.name, workload.count, figure(ours.median_ms), figure(ours.p99_ms), figure(theirs), ratio, target }
  print(("| %s | %s | %d |"):format(table.concat(cells, " | "), table.concat(whole, " | "), ours.bytes))
end

-- The time and peak memory of a whole process.
local function cost(command)
  local timed =
    "bash -c 'a=$EPOCHREALTIME; /usr/bin/time -f kb=%%M \"$@\"; b=$EPOCHREALTIME; echo us=$((${b/[.,]} - ${a/[.,]}))' - %s"
  return timed:format(command)
end

local function run_start_up()
  local results = measure({ cost(brasa_command("empty", 1, 1)), cost(love_command("empty", 1, 1)) }, START_ROUNDS)
  local ours, theirs = results[1], results[2]
  print(
    ("\nempty: brasa %.0f ms and %.0f MB, LÖVE %.0f ms and %.0f MB%s"):format(
      ours.us / 1000,
      ours.kb / 1024,
      theirs.us / 1000,
      theirs.kb / 1024,
      verdict("empty", ours.us <= theirs.us and ours.kb <= theirs.kb)
    )
  )
end

local function run_loading()
  assert(os.execute("spec/bench/loading/make build/bench/loading") == 0)
  local brasa = "GALLIUM_NOOP=1 build/brasa run build/bench/loading "
  local ours, theirs, background = unpack(measure({
    brasa .. "--headless",
    "GALLIUM_NOOP=1 love build/bench/loading",
    brasa .. "--no-rewind -- background",
  }, ROUNDS))
  print(
    ("\nloading: brasa %.0f ms, LÖVE %.0f ms%s; in the background %.0f ms, of which at most %.1f in one tick"):format(
      ours.ms,
      theirs.ms,
      verdict("loading", ours.ms <= theirs.ms),
      background.ms,
      background.longest_ms
    )
  )
end

local chosen = {}
for _, name in ipairs(arg) do
  chosen[name] = true
end
if not io.open(LOVE_BENCH .. "/main.lua") then error(LOVE_BENCH .. " is missing: set LOVE_BENCH to LÖVE's side", 0) end
io.stdout:setvbuf("line")
print(
  "| Workload | Count | Engine ms | 99th pct. | LÖVE ms | Ratio | Target | Whole frame ms | LÖVE ms | Ratio | Lua bytes a frame |"
)
print("| --- |" .. (" ---: |"):rep(10))
for _, workload in ipairs(WORKLOADS) do
  if not arg[1] or chosen[workload.name] then run_workload(workload) end
end
if not arg[1] or chosen.empty then run_start_up() end
if not arg[1] or chosen.loading then run_loading() end
for _, part in ipairs { "games", "reload", "commands" } do
  if not arg[1] or chosen[part] then
    print()
    verdict(part, os.execute(("luajit spec/bench/%s.lua"):format(part == "reload" and "reload/run" or part)) == 0)
  end
end
print(missed[1] and "\nMissed: " .. table.concat(missed, ", ") or "\nEvery target is met.")
os.exit(missed[1] and 1 or 0)
