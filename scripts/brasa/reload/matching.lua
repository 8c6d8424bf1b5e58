-- Decides which function and which file-level local of an edited file stands for which of its last version.
-- Where the evidence does not settle it, there is no match.

local outline = require("brasa.reload.outline")

---@class brasa.reload.matching
local matching = {}

jit.off(true, true) -- Each reload drops all compiled code, and this runs too briefly to repay compiling again.

-- A pair's score is the likeness of the bodies, from 0 to 1, plus these for what stands around them.
local SAME_LEAD, SAME_SHAPE, SAME_HEADING = 0.5, 0.45, 0.3
local LEAST_SCORE, LEAST_MARGIN = 0.6, 0.08
local MOST_PAIRS_SCORED = 10000

local function entries(parent, descriptions)
  for index, entry in ipairs(descriptions) do
    entry.prototype, entry.index = parent.children[index], index
  end
  return descriptions
end

local function unmatched(list)
  local rest = {}
  for _, entry in ipairs(list) do
    if not entry.partner then rest[#rest + 1] = entry end
  end
  return rest
end

local function group(list, key_of)
  local groups = {}
  for _, entry in ipairs(unmatched(list)) do
    local key = key_of(entry)
    if key then
      groups[key] = groups[key] or {}
      table.insert(groups[key], entry)
    end
  end
  return groups
end

-- Pairs entries that have the same key: only a sole one on each side, or with `in_order` any equal number.
local function pair_by(olds, news, key_of, in_order)
  local new_groups = group(news, key_of)
  for key, old_group in pairs(group(olds, key_of)) do
    local new_group = new_groups[key]
    if new_group and #new_group == #old_group and (in_order or #old_group == 1) then
      for index, old in ipairs(old_group) do
        old.partner, new_group[index].partner = new_group[index], old
      end
    end
  end
end

local function name_of(entry) return entry.name end

local function place_of(entry) return entry.heading .. "\n" .. entry.lead end

local function place_and_code_of(entry) return place_of(entry) .. "\n" .. entry.prototype.code end

local function tokens_of(entry)
  if not entry.tokens then
    local tokens, count, previous = {}, 0, ""
    local body = entry.text:gsub("%-%-[^\n]*", ""):gsub("^function", "")
    for token in body:gmatch("[%w_]+") do
      tokens[token], tokens[previous .. " " .. token] = true, true
      previous = token
    end
    for _ in pairs(tokens) do
      count = count + 1
    end
    entry.tokens, entry.token_count = tokens, count
  end
  return entry.tokens, entry.token_count
end

local function score(old, new)
  local same_code = old.prototype.code == new.prototype.code
  if old.name and new.name and old.name ~= new.name and not same_code then return 0 end
  local old_tokens, old_count = tokens_of(old)
  local new_tokens, new_count = tokens_of(new)
  local shared = 0
  for token in pairs(old_tokens) do
    if new_tokens[token] then shared = shared + 1 end
  end
  local total = same_code and 1 or 2 * shared / math.max(old_count + new_count, 1)
  if old.shape == new.shape then total = total + SAME_SHAPE end
  if old.lead == new.lead then total = total + SAME_LEAD end
  if old.heading == new.heading and total >= SAME_SHAPE then total = total + SAME_HEADING end
  return total
end

local function clear_favourite(entry, rivals)
  local favourite, best, second = nil, 0, 0
  for _, rival in ipairs(rivals) do
    local value = rival.partner and 0 or entry.scores[rival]
    if value > best then
      favourite, best, second = rival, value, best
    elseif value > second then
      second = value
    end
  end
  return best >= LEAST_SCORE and best - second >= LEAST_MARGIN and favourite or nil
end

local function pair_by_score(olds, news)
  if #olds * #news > MOST_PAIRS_SCORED then return end
  for _, old in ipairs(olds) do
    old.scores = {}
    for _, new in ipairs(news) do
      new.scores = new.scores or {}
      old.scores[new] = score(old, new)
      new.scores[old] = old.scores[new]
    end
  end
  repeat
    local progress = false
    for _, old in ipairs(unmatched(olds)) do
      local new = clear_favourite(old, news)
      if new and clear_favourite(new, olds) == old then
        old.partner, new.partner, progress = new, old, true
      end
    end
  until not progress
end

-- An edited function that seems to have changed places with a look-alike may as well have stayed where it was, with
-- both edited.
local function drop_crossings(olds, scored)
  local doubtful = {}
  for _, old in ipairs(scored) do
    if old.partner and old.prototype.code ~= old.partner.prototype.code then
      for _, other in ipairs(olds) do
        local crossed = other.partner and (other.index < old.index) ~= (other.partner.index < old.partner.index)
        if
          crossed
          and place_of(other) == place_of(old)
          and score(other, old.partner) >= score(old, old.partner) - 0.2
        then
          doubtful[old], doubtful[other] = true, true
        end
      end
    end
  end
  for old in pairs(doubtful) do
    old.partner = nil
  end
end

-- Closures of identical functions on one line cannot be told apart, so their edits must agree.
local function drop_diverging_twins(olds)
  local codes = {}
  for _, old in ipairs(olds) do
    local key, code = old.prototype.key, old.partner and old.partner.prototype.code or false
    codes[key] = (codes[key] == nil or codes[key] == code) and code
  end
  for _, old in ipairs(olds) do
    if not codes[old.prototype.key] then old.partner = nil end
  end
end

local function match_children(old_parent, new_parent, describe_old, describe_new, targets)
  targets[old_parent] = new_parent
  if #old_parent.children == 0 then return end
  if old_parent.code == new_parent.code then
    for index, child in ipairs(old_parent.children) do
      match_children(child, new_parent.children[index], describe_old, describe_new, targets)
    end
    return
  end
  local olds, news = entries(old_parent, describe_old(old_parent)), entries(new_parent, describe_new(new_parent))
  pair_by(olds, news, name_of)
  pair_by(olds, news, place_and_code_of, true)
  if #olds == #news then pair_by(olds, news, function(entry) return entry.index .. place_and_code_of(entry) end) end
  local rest = unmatched(olds)
  pair_by_score(rest, unmatched(news))
  drop_crossings(olds, rest)
  drop_diverging_twins(olds)
  for _, old in ipairs(olds) do
    if old.partner then match_children(old.prototype, old.partner.prototype, describe_old, describe_new, targets) end
  end
end

local function file_level_entries(main, by_variable)
  local list = {}
  for _, variable in ipairs(main.locals) do
    if variable.file_level then
      by_variable[variable] = { variable = variable, name = variable.name }
      list[#list + 1] = by_variable[variable]
    end
  end
  return list
end

-- Several file-level locals may share a name. The functions that capture them then tell which is which.
local function match_variables(old_main, new_main, targets)
  local by_variable = {}
  local olds, news = file_level_entries(old_main, by_variable), file_level_entries(new_main, by_variable)
  pair_by(olds, news, name_of)
  for _, child in ipairs(old_main.children) do
    for _, new_variable in ipairs(targets[child] and targets[child].upvalues or {}) do
      for _, old_variable in ipairs(child.upvalues) do
        local old, new = by_variable[old_variable], by_variable[new_variable]
        if old and new and old.name == new.name and not old.partner and not new.partner then
          old.partner, new.partner = new, old
        end
      end
    end
  end
  pair_by(olds, news, name_of, true)
  for _, old in ipairs(olds) do
    targets[old.variable] = old.partner and old.partner.variable
  end
end

local function lazy_describer(version)
  local describe
  return function(parent)
    describe = describe or outline.describer(version.source, version.main)
    return describe(parent)
  end
end

---Maps prototypes and file-level variables of the old version to those of the new.
---@param old { source: string, main: brasa.Prototype }
---@param new { source: string, main: brasa.Prototype }
---@return table<table, table>
function matching.match(old, new)
  local targets = {}
  match_children(old.main, new.main, lazy_describer(old), lazy_describer(new), targets)
  match_variables(old.main, new.main, targets)
  return targets
end

return matching
