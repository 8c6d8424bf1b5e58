-- A canvas, a painted image or a mesh that a top level makes in the same way again is the same one. What a reload's
-- runs draw into such a canvas goes to drafts, and replaces its picture only if the edit has changed that drawing.

local assets = require("brasa.assets")
local canvases = require("brasa.canvases")
local gfx = require("brasa.gfx")
local loading = require("brasa.loading")

---@class brasa.Run
---@field drafts? table<brasa.Image, brasa.Image> Stand-ins for the canvases that it has made again.

---The drafts of each canvas since the last commit. The first is from the version that is running.
---@type table<brasa.Image, brasa.Image[]>
local drafts = setmetatable({}, { __mode = "k" })

---A reload may run each version more than once, and one that fails leaves its drafts. Only the last two can be committed.
local MOST_DRAFTS = 3

local function release(made) pcall(made.release, made) end

---@param canvas brasa.Image
---@param draft brasa.Image
local function commit(canvas, draft)
  local list = drafts[canvas]
  local readable, bytes = pcall(draft.read, draft)
  if readable and bytes ~= select(2, pcall(list[1].read, list[1])) then
    canvas:render(function()
      gfx.blend("replace")
      gfx.draw(draft, 0, 0)
    end)
  end
  for _, each in ipairs(list) do
    release(each)
  end
  drafts[canvas] = nil
end

---@param run brasa.Run
---@param canvas brasa.Image
---@param draft brasa.Image
local function add_draft(run, canvas, draft)
  run.drafts, drafts[canvas] = run.drafts or {}, drafts[canvas] or {}
  run.drafts[canvas] = draft
  table.insert(drafts[canvas], draft)
  if #drafts[canvas] > MOST_DRAFTS then release(table.remove(drafts[canvas], 2)) end
  loading.register(function() return drafts[canvas] and commit(canvas, draft) end)
end

function assets.is_top_level() return loading.run() ~= nil and not assets.is_loading() end

function assets.made(fresh, recipe, exists, is_canvas)
  local run = loading.run() --[[@as brasa.Run]]
  local kept = loading.repeatable(recipe, function() return fresh end)
  if kept == fresh or not pcall(exists, kept) then return fresh end
  if is_canvas then
    add_draft(run, kept, fresh)
  else
    fresh:release()
  end
  return kept
end

function canvases.target(canvas)
  local run = loading.run()
  return run and run.staged and run.drafts and run.drafts[canvas] or canvas
end
