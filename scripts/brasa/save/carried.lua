-- What a scene that carries on must keep besides fields, such as an animation's place. Each feature adds its own.

---@class brasa.Carried
---@field name string Its key in the file, so it must never change.
---@field of "entity"|"scene"
---@field save fun(owner: any): any Returns data, which may refer to entities, or `nil` if there is none.
---@field restore fun(owner: any, data: any) After `enter` and `setup` have run and the fields are back. The game may have changed since.

---@class brasa.save.carried
---@field list brasa.Carried[]
local carried = { list = {} }

---@param part brasa.Carried
function carried.add(part) table.insert(carried.list, part) end

return carried
