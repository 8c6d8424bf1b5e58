-- The module brasa.random. The generator is xoshiro128++, by Blackman and Vigna; its state is four plain numbers.

local host = require("brasa.host.numbers")
local loading = require("brasa.loading")
local mistake = require("brasa.mistake")
local random_state = require("brasa.random_state")

local bxor, lshift, rshift, rol, tobit, floor = bit.bxor, bit.lshift, bit.rshift, bit.rol, bit.tobit, math.floor
local expect, read, write = mistake.expect, random_state.read, random_state.write

---A stream of random numbers of its own: the same seed gives the same numbers on every machine.
---@class brasa.Generator
local Generator = { __name = "generator" }
Generator.__index = Generator

---A random word, and the next state.
local function step(a, b, c, d)
  local word = tobit(rol(a + d, 7) + a)
  c, d = bxor(c, a), bxor(d, b)
  return word, bxor(a, d), bxor(b, c), bxor(c, lshift(b, 9)), (rol(d, 11))
end

---A number from 0 up to but not including 1, with 53 bits, and the next state.
local function draw(a, b, c, d)
  local high, low
  high, a, b, c, d = step(a, b, c, d)
  low, a, b, c, d = step(a, b, c, d)
  return rshift(high, 5) * 2 ^ -27 + rshift(low, 6) * 2 ^ -53, a, b, c, d
end

local function next_fraction(state)
  local fraction, a, b, c, d = draw(read(state))
  write(state, a, b, c, d)
  return fraction
end

---The state changes linearly, so feeding outputs back in is what makes nearby seeds unrelated.
local function stir(a, b, c, d)
  local word
  word, a, b, c, d = step(a, b, c, d)
  word, a, b, c, d = step(bxor(a, word), b, c, d)
  word, a, b, c, d = step(a, bxor(b, word), c, d)
  return a, b, bxor(c, word), d
end

---Starts the numbers over from `seed`.
---@param seed number
function Generator:seed(seed)
  mistake.expect_self(self, Generator)
  expect("seed", "number", seed)
  local low, high, exponent = host.split(seed)
  local word, a, b, c, d = step(stir(stir(stir(stir(stir(low, high, exponent, 0x6a09e667))))))
  write(self, bxor(a, word), b, c, d)
end

---A number from `low` up to but not including `high`. With one argument it starts at 0, and with none it ends at 1.
---@param low? number
---@param high? number
---@return number
function Generator:number(low, high)
  mistake.expect_self(self, Generator)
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
  mistake.expect_self(self, Generator)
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
  mistake.expect_self(self, Generator)
  expect("probability", "number", probability)
  return next_fraction(self) < probability
end

---One of a list's items, or `nil` if it is empty.
---@generic T
---@param list T[]
---@return T
function Generator:choice(list)
  mistake.expect_self(self, Generator)
  expect("list", "table", list)
  return list[1 + floor(#list * next_fraction(self))]
end

---Puts a list in a random order, and returns it.
---@generic T
---@param list T[]
---@return T[]
function Generator:shuffle(list)
  mistake.expect_self(self, Generator)
  expect("list", "table", list)
  local a, b, c, d = read(self)
  a, b, c, d = tobit(a), tobit(b), tobit(c), tobit(d)
  for index = #list, 2, -1 do
    local fraction
    fraction, a, b, c, d = draw(a, b, c, d)
    local other = 1 + floor(index * fraction)
    list[index], list[other] = list[other], list[index]
  end
  write(self, a, b, c, d)
  return list
end

---The game's random numbers, which `--seed` fixes. `math.random` and `math.randomseed` use them too.
---@class brasa.random
local random = {}

---A generator of its own.
---@param seed number
---@return brasa.Generator
function random.new(seed)
  local generator = setmetatable({ word1 = 0, word2 = 0, word3 = 0, word4 = 0 }, Generator)
  generator:seed(seed)
  return generator
end

local shared, spare = setmetatable(random_state.shared, Generator), random.new(1)
shared:seed(0)

local function copy_state()
  -- A call that an edit added has no record yet, and must not get the same numbers as the next such call.
  local copy = {}
  write(copy, read(loading.reloading() and random.new(next_fraction(spare)) or shared))
  return copy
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
