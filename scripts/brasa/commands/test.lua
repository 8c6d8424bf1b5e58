-- brasa test

local files = require("brasa.files")
local host_files = require("brasa.host.files")
local output = require("brasa.host.output")

---@param words string[]
---@return integer exit_code
local function run_busted(words)
  require("brasa.test.engine")()
  package.loaded["busted.luajit"] = function() end -- it would cache ffi.typeof by its first argument alone
  rawset(_G, "arg", { [0] = arg[0], "--ignore-lua", unpack(words) })
  local ok, problem = pcall(assert(load("require('busted.runner')({ standalone = false })", "@busted")))
  -- busted ends a failing run with an empty error.
  if not ok and problem ~= nil then error(problem, 0) end
  return ok and 0 or 1
end

local function watch_folder(watch, folder, depth)
  for _, name in ipairs(depth < 32 and files.list(folder) or {}) do
    if name:find("^[^.].*/$") and name ~= "build/" then
      watch_folder(watch, folder .. name, depth + 1)
    elseif name:find("^[^.#].*[^/~]$") and not name:find("%.failed%.png$") then
      watch.file(folder .. name)
    end
  end
end

---Runs the specs in a fresh process after each save, until Ctrl+C.
---@param words string[]
local function run_on_each_save(words)
  local watch, sleep = require("brasa.host.watch"), require("system").sleep
  local command = require("pl.utils").quote_arg { output.binary(), "test", unpack(words) }
  host_files.mount(".")
  while true do
    watch_folder(watch, "", 0)
    os.execute(command)
    io.write("\nWaiting for a save; Ctrl+C stops.\n")
    while not (watch.poll() and watch.next()) do
      sleep(0.1)
      watch_folder(watch, "", 0) -- for new files
    end
    repeat
    until not watch.next()
  end
end

---@type brasa.Command
return {
  usage = "[GAME] [--watch] [BUSTED'S OPTIONS]",
  summary = "Runs the busted specs in the game's spec/ on the real engine, headless. --watch runs them on each save.",
  start = function(arguments)
    if not pcall(require, "busted.runner") then
      error("running specs needs busted for Lua 5.1 (Debian's lua-busted)", 0)
    end
    if host_files.is_archive(arguments[1] or "") then
      error(arguments[1] .. ": specs run from a folder; unpack it first", 0)
    end
    local words, watching = {}, false
    if arguments[1] and output.exists(arguments[1] .. "/main.lua") then
      assert(require("lfs").chdir(table.remove(arguments, 1)))
    end
    for _, word in ipairs(arguments) do
      watching = watching or word == "--watch"
      if word ~= "--watch" then table.insert(words, word) end
    end
    return (watching and run_on_each_save or run_busted)(words)
  end,
}
