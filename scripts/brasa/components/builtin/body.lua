-- The plugin "physics": an entity's swept body as a component.

local FIRST_SIZE = 16

---@param entity brasa.Entity
---@return brasa.Body
local function body_of(entity)
  if not entity.body then entity.body = { w = FIRST_SIZE, h = FIRST_SIZE } end
  return entity.body --[[@as brasa.Body]]
end

---@param kind brasa.FieldType
---@param name string
---@return brasa.Face
local function part(kind, name)
  return {
    type = kind,
    get = function(_, entity) return (entity.body or nil) and entity.body[name] end,
    set = function(_, value, entity)
      local body = body_of(entity)
      if name == "slope" and value then body.type = "static" end
      if kind == "any" and not value then value = nil end
      body[name] = value
    end,
  }
end

---@type table<string, brasa.Face>
local body = {
  vx = { type = "f64", field = "vx" },
  vy = { type = "f64", field = "vy" },
  on_floor = { type = "bool", get = function(_, entity) return entity.on_floor end },
}
for kind, names in pairs {
  f64 = "w h bounce gravity_scale nudge",
  bool = "trigger one_way",
  string = "type group",
  any = "slope mask ignore",
} do
  for name in names:gmatch("%S+") do
    body[name] = part(kind, name)
  end
end

local function remove(entity, _, dying)
  if not dying then entity.body = false end
end

---@type brasa.Plugin
return {
  components = { body = body },
  config = { shorthands = { body = { size = { "w", "h" } } }, hooks = { body = { add = body_of, remove = remove } } },
}
