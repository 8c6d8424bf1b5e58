-- Applies saved files to the running game. docs/reload.md states the rules, and transaction.lua, which is loaded at
-- the first reload, carries them out.

local assets = require("brasa.assets")
local checkout = require("brasa.reload.checkout")
local data = require("brasa.reload.data")
local files = require("brasa.files")
local modules = require("brasa.modules")
local notices = require("brasa.notices")
local watch = require("brasa.host.watch")

require("brasa.reload.made")

---@class brasa.reload
---@field on_edit? fun(path?: string|false) Told of each change: an asset's path, `nil` for the game's code, `false` for the engine's.
local reload = {}

---What waits from one frame to the next. It lapses with the game, which is known by its list of files.
---@type { game: table, failed?: table<string, boolean>, report?: fun(): string? }
local pending = { game = {} }

---@param path string
---@return brasa.File? file
---@return string? source Nil if it cannot be read, as when it is about to be written again.
local function read_script(path)
  if path:find("^/") then return checkout.read(path) end
  local file = modules.by_path[files.resolve(path) or false]
  if not file then return nil end
  local readable, source = pcall(files.read, file.path)
  return file, readable and source or nil
end

---@param paths string[]
---@return { file: brasa.File, source: string }[]
local function edited_scripts(paths)
  local edited, seen = {}, {}
  for _, path in ipairs(paths) do
    local file, source = read_script(path)
    if file and source and (source ~= file.source or data.is_outdated(file)) and not seen[file] then
      seen[file] = true
      table.insert(edited, { file = file, source = source })
    end
  end
  return edited
end

---Reloads files with these sources: all of them, or none.
---@param edited { file: brasa.File, source: string }[]
---@return boolean ok
---@return string? message `file:line: text`.
function reload.run(edited)
  local report, problem = require("brasa.reload.transaction").run(edited)
  pending.report = report or pending.report
  return report ~= nil, problem
end

---Reloads those of the scripts that are loaded and have been edited: all of them, or none.
---@param paths string[] Relative to the game's folder.
---@return boolean ok
---@return string? message `file:line: text`.
---@return boolean? committed Whether any code changed.
function reload.apply(paths)
  local edited = edited_scripts(paths)
  if #edited == 0 then return true end
  local ok, problem = reload.run(edited)
  for _, each in ipairs(ok and reload.on_edit and edited or {}) do
    if modules.is_engine_path(each.file.path) then
      reload.on_edit(false)
    else
      reload.on_edit()
    end
  end
  return ok, problem, ok
end

---@return boolean committed
---@return boolean saved
local function apply_saved_files()
  local problem, scripts, saved = watch.problem(), pending.failed or {}, false
  if problem then notices.set("watch", "brasa: saved files may not reload: " .. problem) end
  for path in watch.next do
    saved = true
    if path:lower():find("%.lua$") then
      scripts[path] = true
    else
      notices.set("asset " .. path, (select(2, assets.changed(path))))
      if reload.on_edit then reload.on_edit(path) end
      for _, reader in ipairs(data.readers(path)) do
        scripts[reader] = true
      end
    end
  end
  if not saved then return false, false end
  local paths = {}
  for path in pairs(scripts) do
    table.insert(paths, path)
  end
  table.sort(paths)
  local ok, message, committed = reload.apply(paths)
  pending.failed = not ok and scripts or nil
  notices.set("reload failure", message)
  return committed or false, true
end

---Applies the files that were saved since the last call. Scripts that failed are tried again with the next save.
---@return boolean committed Whether any code changed.
---@return boolean saved Whether any file that the game uses was saved.
function reload.poll()
  if pending.game ~= modules.files then
    pending = { game = modules.files }
    checkout.watch()
  end
  local report = pending.report
  pending.report = nil
  if report then notices.set("reload warnings", report()) end
  if not watch.poll() then return false, false end
  return apply_saved_files()
end

return reload
