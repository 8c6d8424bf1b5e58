-- Checks a declared scene's elements and works out what each stands for. It changes nothing in the scene.

local blame = require("brasa.plugin.blame")
local color = require("brasa.color")
local drafts = require("brasa.components.drafts")
local elements = require("brasa.declared.elements")
local entities = require("brasa.entities")
local fields = require("brasa.entities.fields")
local files = require("brasa.files")
local mistake = require("brasa.mistake")
local plugins = require("brasa.plugin")
local recipes = require("brasa.components.recipes")
local sorted_keys = require("brasa.sorted_keys")
local store = require("brasa.components.store")
local values = require("brasa.components.values")

---What one element stands for: an entity, or what a parser builds.
---@class brasa.Node
---@field element brasa.DeclaredElement
---@field parent? brasa.Node
---@field children brasa.Node[]
---@field name? string
---@field plain table<string, any> Fields of the entity itself.
---@field draft brasa.Draft Its components, with only the values that the file gives.
---@field references table<string, string> By path, the name of the element that the field refers to.
---@field targets? table<string, integer> By path, the id that each reference was given.
---@field build? fun(scene: brasa.Scene, parent?: brasa.Entity): function?
---@field signature? string Of one from a save, whose element is only a name and a place.
---@field old? brasa.Node What it was before the file was saved.
---@field entity? brasa.Entity
---@field built? brasa.Entity[]
---@field offspring? brasa.Entity[] What its entity's hooks and `setup` spawned as it was made.
---@field undo? function

---@class brasa.Plan: brasa.Node
---@field list brasa.Node[] Every node, in the file's order.
---@field by_name table<string, brasa.Node>

---@class brasa.declared.plan
local plan = {}

local NONE, DEPTH_LIMIT, place_of = {}, 200, elements.place
local PARSED_AS = { bool = "boolean", string = "string" }
local OF_DEFINITIONS = { extends = true, overrides = true, components = true }
local IN_PARENT = { x = true, y = true, angle = true, scale = true }
local MOTION = { x = 0, y = 0, vx = 0, vy = 0, angle = 0 }
local OF_SCENES = { gravity = 0, background = "", music = "", show_bodies = true, sort_by_y = NONE }

---A definition's fields that hold data, with those that it inherits.
---@param definition table
---@param known table<string, any>
local function add_data(definition, known)
  local class = getmetatable(definition)
  if class and type(class.__index) == "table" then add_data(class.__index, known) end
  for key, value in pairs(definition) do
    if type(key) == "string" and type(value) ~= "function" and not OF_DEFINITIONS[key] then known[key] = value end
  end
  return known
end

---An example of each plain attribute of a kind.
---@param kind string
---@return table<string, any>
local function plain_attributes(kind)
  local known = add_data(recipes.of(kind).plain, add_data(entities.registry:get(kind), {}))
  for key, value in pairs(known) do
    if value == false then known[key] = elements.ANY end -- as often "none yet" as a boolean
  end
  for _, field in ipairs(fields.list) do
    known[field.name] = nil
    if field.set then known[field.name] = field.default or MOTION[field.name] or elements.ANY end
  end
  known.name, known.update, known.draw = "", nil, nil
  return known
end

---@param node brasa.Node
---@param attribute string
---@param known table<string, any>
local function refuse(node, attribute, known)
  local names = sorted_keys(known)
  table.insert(names, "components")
  for _, name in ipairs(node.draft.names) do
    drafts.list_attributes(store.by_name[name], name .. ".", names)
    if store.by_name[name].by_name[attribute] then
      mistake.unknown("attribute", attribute, { name .. "." .. attribute })
    end
    for spread in pairs(store.by_name[name].spreads) do
      table.insert(names, spread)
    end
  end
  mistake.unknown("attribute", attribute, names)
end

---@param node brasa.Node
---@param key string
---@param value any
local function include(node, key, value)
  if key == "components" then
    drafts.include_all(node.draft, type(value) == "string" and values.split(value) or value)
  elseif entities.is_attribute[key] then
    drafts.include(node.draft, drafts.parse(key).name)
  end
end

---Reads an attribute, if it belongs to this pass. Adapters and shorthands go first, so that a field's own name wins.
---@param node brasa.Node
---@param key string
---@param value any
---@param known table<string, any>
---@param spreading boolean
local function read(node, key, value, known, spreading)
  local component, name = drafts.spreader(node.draft, key), key
  if not component and entities.is_attribute[key] then
    component, name = drafts.parse(key)
  end
  if spreading ~= (component ~= nil and component.spreads[name] ~= nil) then return end
  if component then
    local spread_value = spreading and not component.by_name[name] and values.parse(value)
    return drafts.set(node.draft, component, name, spread_value or value)
  end
  if known[key] == nil then refuse(node, key, known) end
  node.plain[key] = elements.convert(key, value, known[key])
end

---@param node brasa.Node
---@return fun(field: brasa.ComponentField, value: any): any
local function converter(node)
  return function(field, value)
    if field.type == "entity" then
      mistake.expect(("'%s'"):format(field.path), "string", value)
      node.references[field.path] = value
      return nil
    end
    if field.type == "string" and type(value) == "number" then return tostring(value) end
    return (values.parse(value, field.rules.low and "number" or PARSED_AS[field.type]))
  end
end

---A child's place is its place in its parent's frame.
---@param node brasa.Node
local function make_child(node)
  local transform = drafts.include(node.draft, "transform")
  for key in pairs(IN_PARENT) do
    if node.plain[key] and node.draft.items["transform." .. key] == nil then
      drafts.set(node.draft, transform, key, node.plain[key])
    end
    node.plain[key] = nil
  end
end

---@param node brasa.Node
---@return brasa.Draft draft The node's values over its recipe's. Release it.
function plan.whole_draft(node)
  local draft = drafts.new(recipes.of(node.element.name))
  for _, name in ipairs(node.draft.names) do
    drafts.include(draft, name)
  end
  for path, item in pairs(node.draft.items) do
    draft.items[path] = item
  end
  return draft
end

local function validate(node)
  local draft = plan.whole_draft(node)
  drafts.validate(draft)
  drafts.release(draft)
end

---Runs `action(node, key, value, ...)` for an attribute. The place is worked out only if it is needed.
local function attempt(action, node, key, ...)
  local ok, problem = pcall(action, node, key, node.element.attributes[key], ...)
  if not ok then blame(place_of(node.element, key), error, problem, 0) end
end

---@param element brasa.DeclaredElement
local function refuse_text(element)
  local text = element.text:match("%S[^\n]*")
  if text then
    elements.refuse(element, nil, ("'%s' cannot hold the text %s"):format(element.name, mistake.describe(text)))
  end
end

---@param node brasa.Node
---@param known table<string, any>
local function describe_entity(node, known)
  local element = node.element
  local keys, place = sorted_keys(element.attributes), place_of(element)
  refuse_text(element)
  node.draft.names, node.draft.convert = { unpack(recipes.of(element.name).names) }, converter(node)
  for _, key in ipairs(keys) do
    attempt(include, node, key)
  end
  for _, spreading in ipairs { true, false } do
    for _, key in ipairs(keys) do
      if key ~= "components" then attempt(read, node, key, known, spreading) end
    end
  end
  if node.parent then blame(place, make_child, node) end
  node.draft.convert = nil
  blame(place, validate, node)
end

---@return table<string, function>
local function all_parsers()
  local parsers = {}
  for _, built_in in ipairs { true, false } do
    for _, plugin in ipairs(plugins.active) do
      for name, parser in pairs(built_in == not plugins.places[plugin.name] and (plugin.config or NONE).parsers or NONE) do
        parsers[name] = parser
      end
    end
  end
  return parsers
end

---@param name string
---@param context table
---@return function? parser None if it is a kind.
local function find_parser(name, context)
  if context.parsers[name] or entities.registry.by_name[name] then return context.parsers[name] end
  plugins.use_provider("elements", name)
  local definition = entities.registry:find(name)
  context.parsers = all_parsers()
  if context.parsers[name] or definition then return context.parsers[name] end
  local names = entities.registry:names()
  for _, list in ipairs { plugins.provided("elements"), sorted_keys(context.parsers) } do
    for _, other in ipairs(list) do
      table.insert(names, other)
    end
  end
  return mistake.unknown("element", name, names)
end

---@param element brasa.DeclaredElement
---@param owner brasa.Node
---@param root brasa.Plan
---@return brasa.Node
local function add_node(element, owner, root)
  local node =
    { element = element, parent = owner ~= root and owner or nil, children = {}, plain = {}, references = {} }
  node.draft = { names = {}, items = {} }
  table.insert(owner.children, node)
  table.insert(root.list, node)
  return node
end

---@param node brasa.Node
---@param root brasa.Plan
local function note_name(node, root)
  node.name = node.plain.name ~= nil and tostring(node.plain.name) or nil
  if not node.name then return end
  local other = root.by_name[node.name]
  if other then
    elements.refuse(node.element, "name", ("the name '%s' is taken on line %d"):format(node.name, other.element.line))
  end
  root.by_name[node.name] = node
end

---@param element brasa.DeclaredElement
---@param owner brasa.Node
---@param context { root: brasa.Plan, parsers: table, known: table }
---@param depth integer
---@param parsed_by? function The parser that gave it, which does not get it again.
local function visit(element, owner, context, depth, parsed_by)
  local place = place_of(element)
  if depth > DEPTH_LIMIT then elements.refuse(element, nil, ("it is nested more than %d deep"):format(DEPTH_LIMIT)) end
  local parser = blame(place, find_parser, element.name, context)
  if parser and not (parser == parsed_by and entities.registry:find(element.name)) then
    local result, problem = blame(place, parser, element)
    if problem or type(result) == "string" then elements.refuse(element, nil, tostring(problem or result)) end
    if type(result) == "function" then
      add_node(element, owner, context.root).build = result
    elseif result then
      for _, given in ipairs(type(result) == "table" and not result.name and result or { result }) do
        visit(blame(place, elements.adopt, given, element), owner, context, depth + 1, parser)
      end
    end
    return
  end
  local node = add_node(element, owner, context.root)
  context.known[element.name] = context.known[element.name] or plain_attributes(element.name)
  describe_entity(node, context.known[element.name])
  note_name(node, context.root)
  for _, child in ipairs(element.children) do
    visit(blame(place, elements.adopt, child, element), node, context, depth + 1)
  end
end

local function read_scene_field(root, key, value, known)
  if known[key] == nil then mistake.unknown("attribute", key, known) end
  root.plain[key] = elements.convert(key, value, known[key])
  if key == "background" then color.parts(root.plain[key], "attribute 'background'") end
  if key ~= "music" then return end
  mistake.expect("attribute 'music'", "string", value)
  files.find(value)
end

---@param element brasa.DeclaredElement The file's root.
---@param stage brasa.Stage
---@return brasa.Plan
function plan.make(element, stage)
  plugins.components()
  local root = { element = element, children = {}, plain = {}, list = {}, by_name = {} }
  if element.name ~= "scene" then
    elements.refuse(element, nil, mistake.unknown_text("element", element.name, { "scene" }))
  end
  refuse_text(element)
  local known = add_data(OF_SCENES, add_data(stage.definition, {}))
  known.camera = nil
  for _, key in ipairs(sorted_keys(element.attributes)) do
    if not key:find("^xmlns") and not key:find("^xsi:") and key ~= "$schema" then
      attempt(read_scene_field, root, key, known)
    end
  end
  local context = { root = root, parsers = all_parsers(), known = {} }
  for _, child in ipairs(element.children) do
    visit(child, root, context, 1)
  end
  for _, node in ipairs(root.list) do
    for _, path in ipairs(sorted_keys(node.references)) do
      local name = node.references[path]
      if not root.by_name[name] then
        elements.refuse(node.element, path, mistake.unknown_text("name", name, root.by_name))
      end
    end
  end
  return root
end

return plan
