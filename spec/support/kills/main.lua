-- Checks the save against the last number that was reported as written, and then writes and reports more until killed.
local brasa = require("brasa")
brasa.setup { id = "kills" }

local function data_for(number)
  local data = { number = number }
  for index = 1, 1 + number * 7919 % 20000 do
    data[index] = number + index
  end
  return data
end

local reported = tonumber(brasa.args[1])
local data, reason = brasa.save.read("slot")
assert(data or reported == 0, reason)
assert(not (data and reason) or reason:find("is missing"), reason)
local number = data and data.number or 0
assert(number == reported or number == reported + 1, ("read %d after %d was written"):format(number, reported))
local expected = data_for(number)
for index = 1, data and #expected + 1 or 0 do
  assert(data[index] == expected[index], "the table is not whole")
end
print(number)
while true do
  number = number + 1
  assert(brasa.save.write("slot", data_for(number)))
  print(number)
end
