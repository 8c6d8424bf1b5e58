-- Games' own shaders: loading them, and checking what their uniforms are given.

local assets = require("brasa.assets")
local color = require("brasa.color")
local embedded = require("brasa.host.embedded")
local files = require("brasa.files")
local host = require("brasa.host.shader")
local mistake = require("brasa.mistake")
local types = require("brasa.host.types")

---@class brasa.shaders
local shaders = {}

---@class brasa.host.Shader
local Shader = types.classes.Shader

---@alias brasa.Shader brasa.host.Shader

---@class brasa.ShaderUniform
---@field index? integer It has none if the compiler found it unused.
---@field kind? brasa.Uniform
---@field parts? integer
---@field numbers? number[] As many as it holds.
---@field what? string
---@field given any[] The last arguments of `set`, which a reload gives it again.

---@type table<brasa.Shader, table<string, brasa.ShaderUniform>>
local uniforms_of = setmetatable({}, { __mode = "k" })

local RANGES = { int = { -2 ^ 31, 2 ^ 31 - 1 }, uint = { 0, 2 ^ 32 - 1 } }

local function blank(comment) return (comment:gsub("[^\n]", " ")) end

---The text without what compilers disagree on: a byte order mark, carriage returns, and comments in any language.
---@param name string
---@param text string
---@return string source
---@return boolean moves
local function prepare(name, text)
  if #text > types.SHADER_SIZE_LIMIT then
    mistake.raise("%s: a shader cannot be longer than %d bytes", name, types.SHADER_SIZE_LIMIT)
  end
  text = text:gsub("^\239\187\191", ""):gsub("\r\n?", "\n")
  local pieces, from = {}, 1
  while true do
    local start, _, mark = text:find("/([/*])", from)
    if not start then break end
    local _, last = text:find(mark == "/" and "\n" or "*/", start + 2, true)
    pieces[#pieces + 1] = text:sub(from, start - 1) .. blank(text:sub(start, last))
    from = (last or #text) + 1
  end
  local source = table.concat(pieces) .. text:sub(from)
  source = source:gsub("^%s*#[ \t]*version[^\n]*", blank) -- the host gives its own
  if source:find("%z") then mistake.raise("%s: this is not text in UTF-8", name) end
  if not source:find("%f[%w_]vec4%s+shade%s*%(") then
    mistake.raise("%s: a shader needs the function `vec4 shade(vec2 uv)`", name)
  end
  return source, source:find("%f[%w_]vec2%s+move%s*%(") ~= nil
end

---@param uniform brasa.ShaderUniform
---@param value any
---@return number
local function number_for(uniform, value)
  local kind, what = uniform.kind, uniform.what --[[@as string]]
  if kind == "bool" then
    mistake.expect(what, "boolean", value)
    return value and 1 or 0
  end
  mistake.expect(what, "number", value)
  local range = RANGES[kind]
  if range and (value % 1 ~= 0 or value < range[1] or value > range[2]) then
    mistake.wrong(what, ("a whole number from %.0f to %.0f"):format(range[1], range[2]), value)
  end
  return value
end

---Puts one item, which is a number, a list or a colour, after the first `count` numbers. Returns the new count.
---@param uniform brasa.ShaderUniform
---@param numbers number[]
---@param count integer
---@param item any
---@return integer
local function put(uniform, numbers, count, item)
  local parts = uniform.parts --[[@as integer]]
  if type(item) == "string" and uniform.kind == "float" and parts >= 3 then
    local r, g, b, a = color.parts(item, uniform.what)
    numbers[count + 1], numbers[count + 2], numbers[count + 3] = r, g, b
    if parts == 4 then numbers[count + 4] = a end
    return count + parts
  elseif type(item) ~= "table" or getmetatable(item) then
    numbers[count + 1] = number_for(uniform, item)
    return count + 1
  end
  for index = 1, #item do
    numbers[count + index] = number_for(uniform, item[index])
  end
  return count + #item
end

local scratch = {}

---@param shader brasa.Shader
---@param uniform brasa.ShaderUniform
local function send(shader, uniform, a, b, c, d)
  if uniform.kind == "image" then
    if getmetatable(a) ~= types.classes.Image then mistake.wrong(uniform.what, "an image", a) end
    host.set_image(shader, uniform.index, a)
    return
  end
  local numbers, count = assert(uniform.numbers), 0
  if type(a) == "table" and not getmetatable(a) then
    for index = 1, #a do
      count = put(uniform, scratch, count, a[index])
    end
  else
    count = put(uniform, scratch, count, a)
  end
  if b ~= nil then count = put(uniform, scratch, count, b) end
  if c ~= nil then count = put(uniform, scratch, count, c) end
  if d ~= nil then count = put(uniform, scratch, count, d) end
  local parts = uniform.parts
  if count ~= parts and (#numbers == parts or count % parts ~= 0 or count > #numbers) then
    local wanted = #numbers == parts and parts or ("up to %d items of %d"):format(#numbers / parts, parts)
    mistake.raise("bad %s: expected %s %s, got %d", uniform.what, wanted, parts == 1 and "value" or "values", count)
  end
  for index = 1, #numbers do
    numbers[index] = index <= count and scratch[index] or 0
  end
  host.set_numbers(shader, uniform.index, numbers)
end

---Finds a shader's uniforms, and gives them the values that they had before a reload, where those still fit.
---@param shader brasa.Shader
---@param source string
local function learn(shader, source)
  local old, found = uniforms_of[shader] or {}, {}
  for declaration in source:gmatch("%f[%w_]uniform%s([^;]*)") do
    local names = declaration:gsub("%b()", ""):gsub("%b[]", ""):gsub("=[^,]*", "") .. ","
    for name in names:gmatch("%f[%w_]([%w_]+)%s*,") do
      found[name] = { given = old[name] and old[name].given or {} }
    end
  end
  for index = 0, math.huge do
    local name, kind, parts, length = host.uniform(shader, index)
    if not name then break end
    local given, numbers = old[name] and old[name].given or {}, {}
    for place = 1, parts * length do
      numbers[place] = 0
    end
    local what = ("uniform '%s'"):format(name)
    found[name] = { index = index, kind = kind, parts = parts, numbers = numbers, what = what, given = given }
    if given[1] ~= nil then pcall(send, shader, found[name], given[1], given[2], given[3], given[4]) end
  end
  uniforms_of[shader] = found
end

---@param name string
---@param text string
---@return brasa.Shader
local function create(name, text)
  local source, moves = prepare(name, text)
  local shader = host.create(name, source, moves)
  learn(shader, source)
  return shader
end

---@type fun(path: string): brasa.Shader
shaders.load = assets.define {
  name = "shader",
  load = function(path) return create(path, files.read(path)) end,
  reload = function(shader, path)
    local source, moves = prepare(path, files.read(path))
    host.rebuild(shader, path, source, moves)
    learn(shader, source)
  end,
}

---By their text, and the engine's by their name. One from an earlier game is stale.
---@type table<string, brasa.Shader>, table<string, brasa.Shader>
local by_text, by_name = {}, {}

---@param text string
---@return brasa.Shader
function shaders.of_text(text)
  mistake.expect("argument 'source' of gfx.new_shader", "string", text)
  if not by_text[text] or not host.exists(by_text[text]) then by_text[text] = create("shader", text) end
  return by_text[text]
end

---@param shader brasa.Shader
---@return string? text What it was made from, unless that was a file.
---@return table<string, brasa.ShaderUniform> uniforms
function shaders.recipe(shader)
  for text, made in pairs(by_text) do
    if made == shader then return text, uniforms_of[shader] end
  end
  return nil, uniforms_of[shader]
end

local function engine_text(name) return assert(embedded.read("shaders/" .. name .. ".glsl")) end

---The engine's own shader assets/shaders/NAME.glsl.
---@param name string
---@param shared? string Another such file, which goes before it.
---@return brasa.Shader
function shaders.built_in(name, shared)
  if not by_name[name] or not host.exists(by_name[name]) then
    by_name[name] = create(name, (shared and engine_text(shared) or "") .. engine_text(name))
  end
  return by_name[name]
end

---@param shader? brasa.Shader
function shaders.use(shader)
  if shader == nil then
    host.use_none()
  elseif getmetatable(shader) == Shader then
    host.use(shader)
  else
    mistake.wrong("argument 'shader' of gfx.use_shader", "a shader", shader)
  end
end

---@param shader brasa.Shader
local function uniforms(shader)
  return uniforms_of[shader] or mistake.wrong("shader", "a shader (call its methods with a colon)", shader)
end

---Sets a uniform for what is drawn from now on: to numbers, booleans, a colour, a list of those, or an image.
---@param name string
---@param a any
---@param b? number|boolean
---@param c? number|boolean
---@param d? number|boolean
function Shader:set(name, a, b, c, d)
  local uniform = uniforms(self)[name] or mistake.unknown("uniform", name, uniforms(self))
  if uniform.index then send(self, uniform, a, b, c, d) end
  local given = uniform.given
  given[1], given[2], given[3], given[4] = a, b, c, d
end

---Whether the shader declares a uniform.
---@param name string
---@return boolean
function Shader:has(name) return uniforms(self)[name] ~= nil end

return shaders
