-- Finds, for the tables and closures that the new top levels made, the one that the old top levels made and the one
-- that lives in the game. Objects are paired because they sit in the same slot. An object in several slots may have
-- rival partners, as when `current = states.idle` has since become `states.run`; those wait until the sure pairs
-- are made, and then the closest resemblance wins.

---@class brasa.Pair
---@field old table|function
---@field new table|function
---@field live table|function
---@field score? integer

---@class brasa.Pairing
---@field likeness brasa.Likeness
---@field pairs brasa.Pair[]
---@field pair_of table<any, brasa.Pair> By any of its three objects.
---@field reserved table<table, boolean> Definitions, which pair by name only.
---@field waiting brasa.Pair[]
local Pairing = {}
Pairing.__index = Pairing

---@class brasa.reload.pairing
local pairing = {}

---@param likeness brasa.Likeness
---@return brasa.Pairing
function pairing.new(likeness)
  local self = { likeness = likeness, pairs = {}, pair_of = {}, reserved = {}, waiting = {} }
  return setmetatable(self, Pairing)
end

---Pairs three objects, unless one of them has its partners.
---@param pair brasa.Pair
function Pairing:link(pair)
  local pair_of = self.pair_of
  if pair_of[pair.old] or pair_of[pair.new] or pair_of[pair.live] then return end
  pair_of[pair.old], pair_of[pair.new], pair_of[pair.live] = pair, pair, pair
  table.insert(self.pairs, pair)
end

local function can_pair(self, old, new, live)
  local likeness = self.likeness
  if not (likeness:is_staged(old) and likeness:is_staged(new)) or self.pair_of[old] then return false end
  if self.reserved[old] or self.reserved[new] or self.reserved[live] then return false end
  if not (likeness:same_kind(old, new) and likeness:same_kind(old, live)) then return false end
  if type(old) == "function" then return true end
  if likeness:is_engine_object(old) or likeness:is_engine_object(new) or likeness:is_engine_object(live) then
    return rawequal(debug.getmetatable(old), debug.getmetatable(live)) and likeness:equal(old, new)
  end
  return true
end

---Offers the three values of one slot as a pair.
---@param certain? boolean Whether the game cannot have put anything else in the slot.
function Pairing:offer(old, new, live, certain)
  if not can_pair(self, old, new, live) then return end
  local pair, shared = { old = old, new = new, live = live }, self.likeness.shared_objects
  if certain or not (shared[old] or shared[new]) then return self:link(pair) end
  local resemblance = 3 * self.likeness:resemblance(old, live) + self.likeness:resemblance(old, new)
  pair.score = math.floor(4 * resemblance)
  table.insert(self.waiting, pair)
end

local function link_best(self)
  local best, waiting = 0, {}
  for _, pair in ipairs(self.waiting) do
    best = math.max(best, pair.score)
  end
  for _, pair in ipairs(self.waiting) do
    if pair.score == best then
      self:link(pair)
    elseif not self.pair_of[pair.old] then
      waiting[#waiting + 1] = pair
    end
  end
  self.waiting = waiting
end

---Makes all pairs.
---@param open fun(pair: brasa.Pair) Called once for each pair, to offer the slots inside it.
function Pairing:settle(open)
  local opened = 0
  while opened < #self.pairs or #self.waiting > 0 do
    if opened < #self.pairs then
      opened = opened + 1
      open(self.pairs[opened])
    else
      link_best(self)
    end
  end
end

return pairing
