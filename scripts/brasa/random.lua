-- The module brasa.random. The generator is xoshiro128++, by Blackman and Vigna; its state is four plain numbers.

local loading = require("brasa.loading")
local mistake = require("brasa.mistake")

local bxor, lshift, rshift, rol, tobit, floor = bit.bxor, bit.lshift, bit.rshift, bit.rol, bit.tobit, math.floor
local expect = mistake.expect

---A stream of random numbers of its own: the same seed gives the same numbers on every machine.
---@class brasa.Generator
---@field package [integer] integer
local Generator = { __name = "generator" }
Generator.__index = Generator

local function next_word(state)
  local a, b, c, d = state[1], state[2], bxor(state[3], state[1]), bxor(state[4], state[2])
  local result = tobit(rol(tobit(a + state[4]), 7) + a)
  state[1], state[2], state[3], state[4] = bxor(a, d), bxor(b, c), bxor(c, lshift(b, 9)), rol(d, 11)
  return result
end

---From 0 up to but not including 1, with 53 bits.
local function next_fraction(state) return (rshift(next_word(state), 5) * 2 ^ 26 + rshift(next_word(state), 6)) / 2 ^ 53 end

---Starts the numbers over from `seed`.
---@param seed number
function Generator:seed(seed)
  expect("seed", "number", seed)
  local mantissa, exponent = math.frexp(seed)
  local digits = mantissa * 2 ^ 53
  self[1], self[2], self[3], self[4] = tobit(digits % 2 ^ 32), tobit(floor(digits / 2 ^ 32)), exponent, 0x6a09e667
  -- The state changes linearly, so feeding outputs back in is what makes nearby seeds unrelated.
  for round = 0, 15 do
    local word = next_word(self)
    self[round % 3 + 1] = bxor(self[round % 3 + 1], word)
  end
end

---A number from `low` up to but not including `high`. With one argument it starts at 0, and with none it ends at 1.
---@param low? number
---@param high? number
---@return number
function Generator:number(low, high)
  if high == nil then
    low, high = 0, low == nil and 1 or low
  end
  expect("lower bound", "number", low)
  expect("upper bound", "number", high)
  return low + (high - low) * next_fraction(self)
end

---A whole number from `low` to `high`, both included. With one argument it starts at 1.
---@param low number
---@param high? number
---@return integer
function Generator:integer(low, high)
  if high == nil then
    low, high = 1, low
  end
  expect("lower bound", "number", low)
  expect("upper bound", "number", high)
  low, high = math.ceil(low), floor(high)
  if low > high then mistake.raise("there is no whole number from %s to %s", low, high) end
  return low + floor((high - low + 1) * next_fraction(self))
end

---True with the probability `probability`.
---@param probability number
---@return boolean
function Generator:chance(probability)
  expect("probability", "number", probability)
  return next_fraction(self) < probability
end

---One of a list's items, or `nil` if it is empty.
---@generic T
---@param list T[]
---@return T
function Generator:choice(list)
  expect("list", "table", list)
  return list[1 + floor(#list * next_fraction(self))]
end

---Puts a list in a random order, and returns it.
---@generic T
---@param list T[]
---@return T[]
function Generator:shuffle(list)
  expect("list", "table", list)
  for index = #list, 2, -1 do
    local other = 1 + floor(index * next_fraction(self))
    list[index], list[other] = list[other], list[index]
  end
  return list
end

---The game's random numbers, which `--seed` fixes. `math.random` and `math.randomseed` use them too.
---@class brasa.random
local random = {}

---A generator of its own.
---@param seed number
---@return brasa.Generator
function random.new(seed)
  local generator = setmetatable({ 0, 0, 0, 0 }, Generator)
  generator:seed(seed)
  return generator
end

local shared, spare = setmetatable(require("brasa.random_state"), Generator), random.new(1)
shared:seed(0)

local function copy_state()
  -- A call that an edit added has no record yet, and must not get the same numbers as the next such call.
  if loading.reloading() then return { unpack(random.new(next_fraction(spare))) } end
  return { unpack(shared) }
end

---The game's generator. In a reload, a file's top level gets a copy as it stood at the same call of its first run.
---@return brasa.Generator
local function generator()
  if not loading.file() then return shared end
  local state = loading.repeatable("random", copy_state)
  return loading.reloading() and setmetatable(state, Generator) or shared
end

---Starts the numbers over from `seed`.
---@param seed number
function random.seed(seed) generator():seed(seed) end

---A number from `low` up to but not including `high`. With one argument it starts at 0, and with none it ends at 1.
---@param low? number
---@param high? number
---@return number
function random.number(low, high) return (generator():number(low, high)) end

---A whole number from `low` to `high`, both included. With one argument it starts at 1.
---@param low number
---@param high? number
---@return integer
function random.integer(low, high) return (generator():integer(low, high)) end

---True with the probability `probability`.
---@param probability number
---@return boolean
function random.chance(probability) return (generator():chance(probability)) end

---One of a list's items, or `nil` if it is empty.
---@generic T
---@param list T[]
---@return T
function random.choice(list) return (generator():choice(list)) end

---Puts a list in a random order, and returns it.
---@generic T
---@param list T[]
---@return T[]
function random.shuffle(list) return (generator():shuffle(list)) end

rawset(math, "randomseed", random.seed)
rawset(math, "random", function(low, high) return low == nil and random.number() or random.integer(low, high) end)

return random
