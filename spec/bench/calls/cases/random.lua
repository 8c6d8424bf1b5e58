local random = not love and require("brasa").random

local function list(size)
  local items = {}
  for index = 1, size do
    items[index] = index
  end
  return items
end

local function love_shuffle(items)
  for index = #items, 2, -1 do
    local other = love.math.random(index)
    items[index], items[other] = items[other], items[index]
  end
end

local TEN = list(10)

-- stylua: ignore
return require("family") {
  {
    brasa = list,
    love = list,
    { "random.new", function(_, i) return random.new(i) end, function(_, i) return love.math.newRandomGenerator(i) end },
    { "random.seed", function(_, i) random.seed(i) end, function(_, i) love.math.setRandomSeed(i) end },
    { "random.number", function() return random.number() end, function() return love.math.random() end },
    { "random.integer", function() return random.integer(3, 90) end, function() return love.math.random(3, 90) end },
    { "random.chance", function() return random.chance(0.3) end, function() return love.math.random() < 0.3 end },
    { "random.choice", function() return random.choice(TEN) end, function() return TEN[love.math.random(#TEN)] end },
    { "random.shuffle", function(items) random.shuffle(items) end, love_shuffle, sizes = { 100, 10000 } },
  },
  {
    brasa = function() return random.new(1) end,
    love = function() return love.math.newRandomGenerator(1) end,
    { "generator:seed", function(g, i) g:seed(i) end, function(g, i) g:setSeed(i) end },
    { "generator:number", function(g) return g:number() end, function(g) return g:random() end },
    { "generator:integer", function(g) return g:integer(3, 90) end, function(g) return g:random(3, 90) end },
    { "generator:chance", function(g) return g:chance(0.3) end, function(g) return g:random() < 0.3 end },
    { "generator:choice", function(g) return g:choice(TEN) end, function(g) return TEN[g:random(#TEN)] end },
    { "generator:shuffle", function(g) g:shuffle(TEN) end, function() love_shuffle(TEN) end },
  },
}
