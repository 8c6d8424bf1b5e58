-- Asking a scene what lies in a place or along a way.

local entities = require("brasa.entities")
local groups = require("brasa.physics.groups")
local host = require("brasa.host.physics")
local mistake = require("brasa.mistake")
local scenes = require("brasa.scenes")
local stages = require("brasa.scenes.stages")
local tiles = require("brasa.physics.tiles")
local words_for = require("brasa.physics.arguments")

---@class brasa.Scene
local Scene = scenes.Scene

local by_slot, expect = entities.by_slot, mistake.expect

local POINT, RECT, CIRCLE =
  words_for("scene:query_point"), words_for("scene:query_rect"), words_for("scene:query_circle")
local RAY, BOX = words_for("scene:raycast"), words_for("scene:boxcast")

local function expect_size(what, size)
  if type(size) ~= "number" or not (size >= 0 and size < math.huge) then
    mistake.wrong(what, "a size from 0 up", size)
  end
end

---@return brasa.Other
local function other_of(found)
  return found.other == 0 and tiles.of(found) or by_slot[found.other] --[[@as brasa.Entity]]
end

local function mask_for(words, x, y, only)
  expect(words.x, "number", x)
  expect(words.y, "number", y)
  return only == nil and groups.BODIES or groups.mask(words.only, only)
end

local function list_found(words, count, into)
  if into ~= nil then expect(words.into, "table", into) end
  local list, found = into or {}, host.found()
  for index = 1, count do
    list[index] = other_of(found[index - 1])
  end
  for index = #list, count + 1, -1 do
    list[index] = nil
  end
  return list
end

---The entities whose bodies hold a point, oldest first.
---@param x number
---@param y number
---@param only? string|string[] The groups to look in. Tiles are found only if it names "tile".
---@param into? table A list to fill and return, so that none is made.
---@return brasa.Other[]
function Scene:query_point(x, y, only, into)
  local world, mask = stages.of(self).world, mask_for(POINT, x, y, only)
  return (list_found(POINT, host.find_in_rect(world, x, y, 0, 0, mask), into))
end

---The same for bodies that share area with the rectangle whose top-left corner is `x, y`.
---@param x number
---@param y number
---@param w number
---@param h number
---@param only? string|string[]
---@param into? table
---@return brasa.Other[]
function Scene:query_rect(x, y, w, h, only, into)
  local world, mask = stages.of(self).world, mask_for(RECT, x, y, only)
  expect_size(RECT.w, w)
  expect_size(RECT.h, h)
  return (list_found(RECT, host.find_in_rect(world, x, y, w, h, mask), into))
end

---The same for a circle.
---@param x number
---@param y number
---@param r number
---@param only? string|string[]
---@param into? table
---@return brasa.Other[]
function Scene:query_circle(x, y, r, only, into)
  local world, mask = stages.of(self).world, mask_for(CIRCLE, x, y, only)
  expect_size(CIRCLE.r, r)
  return (list_found(CIRCLE, host.find_in_circle(world, x, y, r, mask), into))
end

---@return brasa.Other?, any, any, any, any, any
local function cast(words, scene, x1, y1, x2, y2, w, h, only, except)
  local world = stages.of(scene).world
  expect(words.x1, "number", x1)
  expect(words.y1, "number", y1)
  expect(words.x2, "number", x2)
  expect(words.y2, "number", y2)
  local mask = only == nil and groups.ALL or groups.mask(words.only, only)
  local skipped = except ~= nil and entities.slot_of(except) or 0
  if not host.cast(world, x1, y1, x2, y2, w, h, mask, only ~= nil, skipped) then return nil end
  local found = host.found()[0]
  return other_of(found), found.x, found.y, found.nx, found.ny, found.time
end

---The first solid body or tile on a line, other than what it starts inside, or `nil`.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param only? string|string[] The groups to look in. Triggers in them are then met too.
---@param except? brasa.Entity One that it passes through.
---@return brasa.Other? other
---@return number x Where it was met.
---@return number y
---@return number nx The normal there.
---@return number ny
---@return number share Of the line, from 0 to 1.
function Scene:raycast(x1, y1, x2, y2, only, except) return cast(RAY, self, x1, y1, x2, y2, 0, 0, only, except) end

---The same for a box whose centre goes along the line.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param w number
---@param h number
---@param only? string|string[]
---@param except? brasa.Entity
---@return brasa.Other? other
---@return number x Where its centre stops.
---@return number y
---@return number nx
---@return number ny
---@return number share
function Scene:boxcast(x1, y1, x2, y2, w, h, only, except)
  expect_size(BOX.w, w)
  expect_size(BOX.h, h)
  return cast(BOX, self, x1, y1, x2, y2, w, h, only, except)
end
