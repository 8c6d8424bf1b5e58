-- LÖVE has files but no saves: nothing there keeps a table, checks it, or survives a kill in the middle of a write.
local function records(count)
  local list = {}
  for index = 1, count do
    list[index] = { name = "bat " .. index, x = index / 7, awake = index % 2 == 0, bag = { index, 2, "key" } }
  end
  return list
end

-- The module, with only this many slots, each of which holds `data`.
local function save_with(slots, data)
  local save = require("brasa").save
  for _, slot in ipairs(save.list()) do
    save.delete(slot)
  end
  for index = 1, slots do
    save.write("slot" .. index, data or {})
  end
  return save
end

local SIZES = { 10, 1000, 10000 }

return {
  {
    name = "save.write",
    sizes = SIZES,
    most = 16,
    brasa = function(size)
      local save, data = save_with(0), records(size)
      return function() return save.write("slot1", data) end
    end,
  },
  {
    name = "save.read",
    sizes = SIZES,
    brasa = function(size)
      local save = save_with(1, records(size))
      return function() return save.read("slot1") end
    end,
  },
  {
    name = "save.list",
    sizes = { 10, 100 },
    brasa = function(size) return save_with(size).list end,
  },
  {
    name = "save.delete (with a write)",
    most = 16,
    brasa = function()
      local save, data = save_with(0), {}
      return function() return save.write("slot1", data) and save.delete("slot1") end
    end,
  },
  {
    name = "save.set_version",
    brasa = function()
      local save = require("brasa").save
      return function() save.set_version(1) end
    end,
  },
  {
    name = "brasa.pairs",
    sizes = { 10, 100, 10000 },
    brasa = function(size)
      local in_order, object = require("brasa").pairs, {}
      for index = 1, size do
        object["key" .. index] = index
      end
      return function()
        local sum = 0
        for _, value in in_order(object) do
          sum = sum + value
        end
        return sum
      end
    end,
  },
}
