-- Keeps the system's typing on only while the game or a tool asks for it, since an input method takes keys meanwhile.

local host = require("brasa.host.input")

---@class brasa.typing
local typing = {}

---@alias brasa.Typist "game"|"tools"

local asked, is_on = { game = false, tools = false }, { game = false, tools = false }

---Asks for typing during this tick or frame, beside a rectangle of the game's screen.
---@param who brasa.Typist
function typing.ask(who, x, y, w, h)
  asked[who], is_on[who] = true, true
  host.start_typing(x, y, w, h)
end

---Starts a tick or frame. Typing ends if nobody asked for it in the last.
---@param who brasa.Typist
function typing.advance(who)
  if is_on[who] and not asked[who] then
    is_on[who] = false
    if not is_on.game and not is_on.tools then host.stop_typing() end
  end
  asked[who] = false
end

return typing
