-- The engine's messages to the developer about a game that is still running, such as a reload that failed.

---@class brasa.notices
---@field list { key: string, message: string }[] Those in force, oldest first.
local notices = { list = {} }

---Shows a message until its key is set again. A new one also goes to standard error.
---@param key string
---@param message? string
function notices.set(key, message)
  for index, notice in ipairs(notices.list) do
    if notice.key == key then
      if notice.message == message then return end
      table.remove(notices.list, index)
      break
    end
  end
  if not message then return end
  table.insert(notices.list, { key = key, message = message })
  io.stderr:write(message, "\n")
end

function notices.clear() notices.list = {} end

return notices
