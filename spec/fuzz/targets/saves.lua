-- Saves. Each input is given a right checksum too, and what it holds must then survive being saved again.
local format, storage = require("brasa.save.format"), require("brasa.host.storage")
local long = require("brasa.replay.format").long

local function decode(contents) return format.check(contents) and format.decode(contents) end

return {
  seeds = { "spec/fixtures/*.save" },
  made_seeds = { format.encode({ 1, 0.5, "a", "a", { [true] = false, [{}] = 0 / 0 } }, 1, "seed") },
  binary = true,
  names_no_file = true,
  quick = 3000,
  try = function(input)
    decode(input)
    local data = decode(input:sub(1, -5) .. long(storage.checksum(input, 4))) or error("it is refused", 0)
    local saved = format.encode(data, 1, "input")
    local again = decode(saved)
    if not again or #format.encode(again, 1, "input") ~= #saved then error("wrong: it changes when it is saved", 0) end
  end,
}
