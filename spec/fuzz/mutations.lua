-- Changes to JSON, XML and `key=value` texts that mostly keep their syntax, and so reach what reads their meaning.
local mutations = {}

-- stylua: ignore
local NUMBERS = {
  "0", "1", "2", "3", "-1", "7", "16", "0.5", "-0.5", "255", "1024", "4097", "16384", "65536", "1000000", "16777215",
  "268435456", "1000000000", "-1000000000", "2147483647", "2147483649", "-2147483648", "3221225473", "4294967295",
  "4294967296", "1e13", "-1e13", "1e-30", "1e39", "1e308",
}
local TEXTS = { "", " ", "nan", "inf", "-inf", "0x10", "true", "false", "#fff", "#80ff0000", "%s%n", "..", "é", "1 2" }
local JSON_VALUES = { "null", "true", "false", "[]", "{}", "[{}]", "[[]]", "[null]", "[1,2]", '["a"]', '{"x":1,"y":2}' }

local state, words, seeds = 1, {}, {}

local function random(count)
  state = state * 48271 % 2147483647
  return math.floor(state / 2147483647 * count) + 1
end

local function pick(list) return list[random(#list)] end

local function text_value() return pick(pick { NUMBERS, NUMBERS, TEXTS, words, words }) end

local function json_value() return pick { pick(NUMBERS), pick(NUMBERS), pick(JSON_VALUES), '"' .. text_value() .. '"' } end

-- Where some match of a pattern starts and ends.
local function somewhere(text, pattern)
  local first, last = text:find(pattern, random(#text))
  if first then return first, last end
  return text:find(pattern)
end

local function piece_of_seed(pattern)
  local seed = pick(seeds)
  local first, last = somewhere(seed, pattern)
  return first and seed:sub(first, last) or ""
end

local function nothing() return "" end

local function spliced(pattern)
  return function(found) return found .. piece_of_seed(pattern) end
end

local EMPTY_ELEMENT, ELEMENT = "<[^<>]*/>", "<(%a+)[^<>/]*>.-</%1>"
local ATTRIBUTE, MEMBER = ' [%w_.]+="[^"]*"', '"[%w_.]+": ?[^,{}%[%]]+,'

-- Each is a pattern and what a match of it becomes.
local CHANGES = {
  { "%-?%d[%d.]*", function() return pick(NUMBERS) end },
  { "%d+", function(found) return ("%d"):format(math.min(tonumber(found), 2 ^ 40) + random(5) - 3) end },
  { "[%a_][%w_-]*", function() return pick(words) end },
  { "[^\n]+\n", function(found) return found:rep(random(3) - 1) end },
  { "\n", spliced("[^\n]+\n") },
  { "=[%d-]+", function() return "=" .. text_value() end },
  { '="[^"]*"', function() return '="' .. text_value() .. '"' end },
  { ATTRIBUTE, nothing },
  { ATTRIBUTE, spliced(ATTRIBUTE) },
  { "<%a+", function(found) return ('%s %s="%s"'):format(found, pick(words), text_value()) end },
  { EMPTY_ELEMENT, nothing },
  { ELEMENT, function(found) return found:rep(random(3) - 1) end },
  { "%f[<]<[^<>]*>", spliced(EMPTY_ELEMENT) },
  { "%f[<]<[^<>]*>", spliced(ELEMENT) },
  { '": ?[%w.+-]+', function() return '":' .. json_value() end },
  { '": ?"[^"]*"', function() return '":' .. json_value() end },
  { '": ?%b{}', function() return '":' .. pick { json_value(), piece_of_seed("%b{}") } end },
  { '": ?%b[]', function() return '":' .. pick { json_value(), piece_of_seed("%b[]") } end },
  { MEMBER, nothing },
  { MEMBER, spliced(MEMBER) },
  { MEMBER, function(found) return ('%s"%s":%s,'):format(found, pick(words), json_value()) end },
  { '%[%s*%f[{"%d]', function() return "[" .. pick { json_value(), piece_of_seed("%b{}") } .. "," end },
}

-- Takes the texts that pieces are borrowed from, and the dictionary.
function mutations.learn(new_seeds, new_words)
  seeds, words = new_seeds, new_words
end

function mutations.seed(number) state = number * 7919 % 2147483646 + 1 end

-- A whole number from 1 to `count`.
mutations.random = random

function mutations.change_byte(bytes)
  local at = random(#bytes)
  return bytes:sub(1, at - 1) .. string.char(random(256) - 1):rep(random(3) - 1) .. bytes:sub(at + 1)
end

function mutations.change_text(text)
  for _ = 1, 20 do
    local change = pick(CHANGES)
    local first, last = somewhere(text, change[1])
    if first then return text:sub(1, first - 1) .. change[2](text:sub(first, last)) .. text:sub(last + 1) end
  end
  return mutations.change_byte(text)
end

return mutations
