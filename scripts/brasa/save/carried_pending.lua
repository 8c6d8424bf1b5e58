-- What a scene has under way, such as timers, tweens and listeners. Each is kept with the scene or entity that it
-- belongs to, under a key that the same call gets when `enter` or `setup` makes it again.

local carried = require("brasa.save.carried")
local closures = require("brasa.save.carried_closures")
local names = require("brasa.save.carried_names")

---@class brasa.save.carried_pending
local pending = {}

---By the name of their class, and then by key.
---@alias brasa.PendingSet table<string, table<string, table>>

---@param stage brasa.Stage
---@return table<table, brasa.PendingSet> by_owner
function pending.gather(stage)
  local by_owner, codes = {}, closures.codes(names.note(true))
  for name, kind in pairs(carried.pending) do
    local counts = {}
    for _, object in ipairs(kind.list(stage)) do
      local owner, key, callback = kind.identify(object)
      local mark = codes:mark(callback)
      owner, key = owner or stage.scene, key .. " " .. (mark and mark.code or "")
      by_owner[owner], counts[owner] = by_owner[owner] or {}, counts[owner] or {}
      by_owner[owner][name], counts[owner][key] = by_owner[owner][name] or {}, (counts[owner][key] or 0) + 1
      by_owner[owner][name][counts[owner][key] .. " " .. key] = object
    end
  end
  return by_owner
end

---Makes the saved ones all that the scene has under way, besides any that `enter` or `setup` has begun with a callback
---that `is_new`. One whose callback could not come back is left out.
---@param stage brasa.Stage
---@param sets brasa.PendingSet[]
---@param ticks integer What the scene's count was when they were saved.
---@param is_new fun(callback: any): boolean
function pending.install(stage, sets, ticks, is_new)
  for name, kind in pairs(carried.pending) do
    local list, listed = {}, {}
    for _, set in ipairs(sets) do
      for _, object in pairs(set[name] or {}) do
        list[#list + 1], listed[object] = object, true
      end
    end
    local newcomers = {}
    for _, object in ipairs(kind.list(stage)) do
      if not listed[object] and is_new((select(3, kind.identify(object)))) then table.insert(newcomers, object) end
    end
    kind.install(stage, list, stage.ticks - ticks, newcomers)
  end
end

return pending
