-- Sets of slots in the host: those that have a component, or that belong to a scene.

local host = require("brasa.host.components")

---@class brasa.Members
---@field set brasa.host.SlotSet
---@field words table<integer, integer>
---@field version integer Goes up whenever a query over it may have another answer.

---@class brasa.components.members
local members = {}

local band, bor, bnot, lshift, rshift = bit.band, bit.bor, bit.bnot, bit.lshift, bit.rshift

---@return brasa.Members
function members.new()
  local set = host.new_set()
  return { set = set, words = set:words(), version = 0 }
end

---@param of brasa.Members
---@param slot integer
---@return boolean
function members.has(of, slot) return band(of.words[rshift(slot, 5)], lshift(1, slot)) ~= 0 end

---@param to brasa.Members
---@param slot integer
function members.add(to, slot)
  local words, word = to.words, rshift(slot, 5)
  words[word], to.version = bor(words[word], lshift(1, slot)), to.version + 1
end

---@param from brasa.Members
---@param slot integer
function members.remove(from, slot)
  local words, word = from.words, rshift(slot, 5)
  words[word], from.version = band(words[word], bnot(lshift(1, slot))), from.version + 1
end

---A set's slots as a plain list.
---@param of brasa.Members
---@return integer[]
function members.list(of)
  local slots, count = of.set:list()
  local list = {}
  for index = 1, count do
    list[index] = slots[index - 1]
  end
  return list
end

return members
