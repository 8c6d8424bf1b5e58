-- brasa test

local embedded = require("brasa.embedded")
local window = require("brasa.host.window")

---@type brasa.Command
return {
  usage = "[BUSTED'S ARGUMENTS]",
  summary = "Runs busted specs on the real engine, headless.",
  start = function(arguments)
    if not pcall(require, "busted.runner") then
      io.stderr:write("brasa: running specs needs busted for Lua 5.1 (Debian's package lua-busted)\n")
      return 1
    end
    window.set_headless()
    -- busted unloads what a spec file requires, but the engine's modules must each exist once.
    require("brasa.game").load_plugins()
    for _, name in ipairs(embedded.modules("brasa")) do
      require(name)
    end
    package.loaded["busted.luajit"] = function() end -- it would cache ffi.typeof by its first argument alone
    arguments[0] = arg[0]
    rawset(_G, "arg", arguments)
    local run = assert(load("require('busted.runner')({ standalone = false })", "@busted"))
    local ok, problem = pcall(run)
    -- busted ends a failing run with an empty error.
    if not ok and problem ~= nil then io.stderr:write(tostring(problem), "\n") end
    return ok and 0 or 1
  end,
}
