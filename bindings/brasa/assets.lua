-- Everything that is made from a game's files goes through here, so that loading it again gives the same value and a
-- saved file changes that value in place. Images, fonts, sounds, sheets and maps are each a type of asset.

local files = require("brasa.files")
local mistake = require("brasa.mistake")
local prefetch = require("brasa.host.prefetch")
local watch = require("brasa.host.watch")

---@class brasa.assets
---@field is_top_level fun(): boolean Whether a file's top level is running. The framework sets this and `made`.
---@field made fun(fresh: any, recipe: string, exists: function, is_canvas?: boolean): any Gives what a top level has just made, or what its last run made from the same recipe, unless `exists` raises for that.
---@field edition integer Counts reloads, for caches of what was worked out from assets.
local assets = { edition = 0, is_top_level = function() return false end }

---@class brasa.AssetType
---@field name string
---@field of_scene? boolean Whether each is a part of one scene's state, and so rewinds with it.
---@field load fun(path: string, variant: any): any
---@field reload fun(value: any, path: string, variant: any) Changes the value in place, or raises and leaves it whole.

---@class brasa.Asset
---@field type string
---@field path string
---@field variant any
---@field value any
---@field spellings string[] The paths by which it is in the cache.
---@field forgotten? boolean
---@field sources table<string, boolean> The files that it was made from, in lower case.

---@type table<string, brasa.AssetType>
local types = {}

---By type, variant and path, both as the game spelled it and as it is on disk.
---@type table<string, table<any, table<string, brasa.Asset>>>
local cache = {}

---In the order in which they finished loading, so each comes after those that it uses. Up to half may be forgotten.
---@type brasa.Asset[]
local loaded, forgotten_count = {}, 0

---@type table<any, brasa.Asset>
local by_value = {}

---The sources of the asset that is being made.
---@type table<string, boolean>?
local sources

---@param asset brasa.Asset
---@param make function
---@return boolean ok
---@return any value_or_problem
local function track(asset, make, ...)
  local outer = sources
  sources = {}
  assets.depend(asset.path)
  local ok, value = pcall(make, ...)
  -- After a failure the new sources count too, so that mending any of them tries again.
  if ok then asset.sources = {} end
  for path in pairs(sources) do
    asset.sources[path] = true
  end
  sources = outer
  return ok, value
end

---Whether an asset is being made, which then answers for the files that are read.
---@return boolean
function assets.is_loading() return sources ~= nil end

---Says that the asset being loaded is also made from the file `path`, and is to be reloaded when that changes.
---@param path string
function assets.depend(path)
  watch.file(path)
  if sources then sources[path:lower()] = true end
end

---@param asset brasa.Asset
---@param known table<string, brasa.Asset>
local function keep(asset, known)
  known[asset.path], by_value[asset.value], loaded[#loaded + 1] = asset, asset, asset
end

---@param type_name string
---@param path string
---@param variant any
---@param known table<string, brasa.Asset>
---@return brasa.Asset
local function load(type_name, path, variant, known)
  mistake.expect(type_name .. " path", "string", path)
  local real = files.resolve(path)
  if not real then assets.depend(path) end
  real = real or files.find(path)
  if not known[real] then
    local asset = { type = type_name, path = real, variant = variant, spellings = { real }, sources = {} }
    local ok, value = track(asset, types[type_name].load, real, variant)
    if not ok then
      assets.depend(real)
      error(value, 0)
    end
    asset.value = value
    keep(asset, known)
  end
  if path ~= real then table.insert(known[real].spellings, path) end
  known[path] = known[real]
  return known[real]
end

---Adds a type of asset, and returns the function that gets one. A `variant`, such as a font's size, is a number or a
---string that tells apart assets made from the same file.
---@param asset_type brasa.AssetType
---@return fun(path: string, variant?: any): any
function assets.define(asset_type)
  local name = asset_type.name
  types[name], cache[name] = asset_type, cache[name] or {}
  return function(path, variant)
    local known = cache[name][variant or false]
    if not known then
      known = {}
      cache[name][variant or false] = known
    end
    return (known[path] or load(name, path, variant, known)).value
  end
end

---The assets of one type, or all, that are loaded, oldest first.
---@param type_name? string
---@return brasa.Asset[]
function assets.list(type_name)
  local list = {}
  for _, asset in ipairs(loaded) do
    if asset.type == (type_name or asset.type) and not asset.forgotten then table.insert(list, asset) end
  end
  return list
end

---After a rewind, takes back those of the assets that were loaded since, so that none is loaded twice.
---@param list brasa.Asset[]
function assets.adopt(list)
  for _, asset in ipairs(list) do
    local by_variant, variant = cache[asset.type], asset.variant or false
    by_variant[variant] = by_variant[variant] or {}
    if not types[asset.type].of_scene and not by_variant[variant][asset.path] then keep(asset, by_variant[variant]) end
  end
end

---Forgets the asset whose value this is, so that its file is loaded afresh when it is next asked for.
---@param value any
function assets.forget(value)
  local asset = by_value[value]
  if not asset then return end
  for _, path in ipairs(asset.spellings) do
    cache[asset.type][asset.variant or false][path] = nil
  end
  by_value[value], asset.value, asset.forgotten, forgotten_count = nil, nil, true, forgotten_count + 1
  if forgotten_count * 2 > #loaded then
    loaded, forgotten_count = assets.list(), 0
  end
end

---Reloads what was made from the file `path`. An asset whose file is damaged stays as it was.
---@param path string
---@return boolean ok
---@return string? problem
function assets.changed(path)
  local first_problem
  prefetch.drop(path)
  for _, asset in ipairs(assets.list()) do
    if not asset.forgotten and asset.sources[path:lower()] then
      local ok, problem = track(asset, types[asset.type].reload, asset.value, asset.path, asset.variant)
      assets.edition = assets.edition + 1
      first_problem = first_problem or (not ok and tostring(problem))
    end
  end
  return not first_problem, first_problem or nil
end

---Forgets every asset, when a game ends.
function assets.clear()
  loaded, forgotten_count, by_value, sources = {}, 0, {}, nil
  for name in pairs(cache) do
    cache[name] = {}
  end
end

return assets
