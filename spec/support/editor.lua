-- Edits a running game's files as its maker would, and reads what the engine says about it.
local files, notices, reload = require("brasa.files"), require("brasa.notices"), require("brasa.reload")

local editor = {}

-- Saves a file with the first occurrence of each old text replaced. The arguments are old and new texts in turn.
function editor.replace(game, path, ...)
  local source, texts = files.read(path), { ... }
  for index = 1, #texts, 2 do
    local first, last = source:find(texts[index], 1, true)
    assert(first, ("%s does not contain %q"):format(path, texts[index]))
    source = source:sub(1, first - 1) .. texts[index + 1] .. source:sub(last + 1)
  end
  game:write(path, source)
end

-- Steps the game and returns the notices that are then in force, keeping them off standard error.
function editor.step(game, ticks)
  local stderr, messages = io.stderr, {}
  rawset(io, "stderr", assert(io.tmpfile()))
  local ok, problem = xpcall(function()
    game:step(ticks)
    reload.poll() -- what could not be replaced is told at the start of the next frame
  end, debug.traceback)
  io.stderr:close()
  rawset(io, "stderr", stderr)
  assert(ok, problem)
  for index, notice in ipairs(notices.list) do
    messages[index] = notice.message
  end
  return table.concat(messages, "\n")
end

return editor
