-- Loading in the background. Other threads decode the files, and each tick hands those that are ready to the ordinary
-- loaders, in order, for a part of its time.

local assets = require("brasa.assets")
local clock = require("brasa.host.clock")
local files = require("brasa.files")
local host_audio = require("brasa.host.audio")
local host_image = require("brasa.host.image")
local mistake = require("brasa.mistake")
local prefetch = require("brasa.host.prefetch")
local timing = require("brasa.timing")
local window = require("brasa.host.window")

---@class brasa.preload
local preload = {}

local FILES_AHEAD, SHARE_OF_TICK = 256, 0.25

---A longer sound is taken for music, which is streamed and needs no loading.
local LONGEST_EFFECT = 30

---@class brasa.preload.Kind
---@field start? fun(path: string): boolean? Starts decoding. Returns true if there is nothing to load.
---@field load fun(path: string)

---@type table<string, brasa.preload.Kind> By ending.
local KINDS = { glsl = { load = function(path) require("brasa.gfx").shader(path) end } }
for ending in ("png jpg jpeg bmp tga"):gmatch("%S+") do
  KINDS[ending] = { start = host_image.prefetch, load = function(path) require("brasa.gfx").image(path) end }
end
for ending in ("wav ogg mp3 flac"):gmatch("%S+") do
  KINDS[ending] = {
    start = function(path) return not host_audio.prefetch(path, LONGEST_EFFECT) end,
    load = function(path) require("brasa.audio").load(path) end,
  }
end

---The files of one path that the game named, as places in the queue.
---@type table<string, { first: integer, count: integer }>
local groups = {}

---@type { path: string, kind: brasa.preload.Kind, skipped?: boolean }[]
local queue = {}
local started, finished, deadline = 0, 0, 0

---@param path string
---@return brasa.preload.Kind?
local function kind_of(path) return KINDS[path:lower():match("%.(%w+)$")] end

---@param folder string
---@return string[]
local function paths_under(folder)
  local paths = { folder }
  for _, path in ipairs(paths) do
    for _, name in ipairs(path:find("/$") and files.list(path) or {}) do
      if not name:find("^%.") then table.insert(paths, path .. name) end
    end
  end
  return paths
end

---A folder with nothing to load counts as missing, since a packed game may not have it at all.
---@param path string
local function refuse(path)
  if files.resolve(path) then mistake.raise("%s: only images, sounds, shaders and folders can be preloaded", path) end
  local parent, name = path:match("^(.-)([^/]*)/*$")
  local nearest, edits = mistake.nearest(name .. "/", files.list(parent))
  local advice = edits > 0 and edits * 2 <= #name and ("; did you mean '%s%s'?"):format(parent, nearest) or ""
  mistake.raise("%s: no folder of this name holds an image, a sound or a shader%s", path, advice)
end

---@param path string
local function add(path)
  mistake.expect("argument of brasa.preload", "string", path)
  local first, is_file = #queue, path:find("%.%w+$") and (kind_of(path) or files.resolve(path))
  for _, each in
    ipairs(is_file and { files.find(path) } or paths_under(path == "" and "./" or path:gsub("/*$", "/", 1)))
  do
    local kind = kind_of(each)
    if kind then table.insert(queue, { path = files.resolve(each) or each, kind = kind }) end
  end
  if #queue == first then refuse(path) end
  groups[path] = { first = first, count = #queue - first }
  return groups[path]
end

---Queues the files that are new, and gives the share of all of them that is loaded.
---@param ... string
---@return number
function preload.request(...)
  local loaded, total = 0, 0
  for index = 1, math.max(select("#", ...), 1) do
    local path = select(index, ...)
    local group = groups[path] or add(path)
    loaded, total = loaded + math.min(math.max(finished - group.first, 0), group.count), total + group.count
  end
  return loaded / total
end

local function has_time() return window.is_headless() or clock.now() < deadline end

local function start_next()
  started = started + 1
  local item = queue[started]
  assets.depend(item.path) -- a save from now on must outdate what is decoded
  item.skipped = item.kind.start and item.kind.start(item.path)
end

---Whether this tick is to load the next file. It is all that a game can tell of the other threads, so replays record it.
---@return boolean
function preload.is_due() return has_time() and (window.is_headless() or prefetch.is_ready(queue[finished + 1].path)) end

function preload.advance()
  if finished == #queue then return end
  deadline = clock.now() + timing.dt / timing.scale * SHARE_OF_TICK
  while finished < #queue do
    -- Starting two for each that is loaded keeps the other threads ahead.
    for _ = 1, math.min(2, #queue - started, FILES_AHEAD - (started - finished)) do
      start_next()
    end
    if not preload.is_due() then break end
    finished = finished + 1
    local item = queue[finished]
    if not item.skipped then item.kind.load(item.path) end
    prefetch.drop(item.path) -- it is left if the game had already loaded it
  end
  while started < math.min(#queue, finished + FILES_AHEAD) and has_time() do
    start_next()
  end
end

function preload.clear()
  groups, queue, started, finished = {}, {}, 0, 0
end

return preload
