-- Counts what code allocates in the interpreter, where nothing is optimised away.
local allocation = {}

-- The bytes of Lua memory that `work` takes when it runs for the second time.
function allocation.bytes(work)
  jit.off()
  jit.flush() -- a trace that is left would still grow side traces, and those are allocated
  collectgarbage("stop")
  local ok, result = pcall(function()
    work()
    local before = collectgarbage("count")
    work()
    return (collectgarbage("count") - before) * 1024
  end)
  collectgarbage("restart")
  jit.on()
  return ok and result or error(result, 0)
end

return allocation
