-- What a scene that carries on must keep besides fields, such as an animation's place. Each feature adds its own.

---@class brasa.Carried
---@field name string Its key in the file, so it must never change.
---@field of "entity"|"scene"
---@field save fun(owner: any): any Returns data, which may refer to entities, or `nil` if there is none.
---@field own? fun(scene: brasa.Scene, found: table<brasa.Entity, boolean>) Marks the entities that `claim` knows again, and not their order.
---@field claim? fun(scene: brasa.Scene, data: any, claimed: table<brasa.Record, brasa.Entity>) Gives the records in its data the entities that `enter` has made again.
---@field resumed? fun(scene: brasa.Scene, data: any) When the whole scene is back, so that it may spawn and remove.
---@field restore? fun(owner: any, data: any) After `enter` and `setup` have run and the fields are back. The game may have changed since.

---A class of things that a scene has under way. Their fields go into the file as they are.
---@class brasa.CarriedPending
---@field class fun(): table
---@field list fun(stage: brasa.Stage): table[] In order.
---@field identify fun(object: any): table?, string, function? Gives its entity if it has one, and what tells it from that one's others.
---@field install fun(stage: brasa.Stage, list: table[], shift: integer, newcomers: table[]) Replaces them by `list`, in any order and with ticks `shift` behind, and keeps the `newcomers`.

---@class brasa.save.carried
---@field pending table<string, brasa.CarriedPending> By their class's `__name`.
---@field list brasa.Carried[]
local carried = { list = {}, pending = {} }

---@param part brasa.Carried
function carried.add(part) table.insert(carried.list, part) end

return carried
