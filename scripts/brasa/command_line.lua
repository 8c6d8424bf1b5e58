-- Reads a command's options, and writes its help.

local mistake = require("brasa.mistake")

---@class brasa.Option
---@field name string Without its dashes. The parsed value is kept under this name.
---@field short? string A letter that stands for it.
---@field value? string What the help calls its value. Without one it is a switch.
---@field convert? fun(text: string): any, string? Returns the value, or `nil` and what was expected.
---@field help string

---A module in brasa.commands.
---@class brasa.Command
---@field usage string What follows its name.
---@field summary string
---@field options? brasa.Option[] Without them it gets its arguments unread.
---@field start fun(arguments: brasa.Arguments): integer? Returns the exit code, or nothing to have frames called. An error is its message.
---@field frame? fun(): integer? Returns the exit code when it is done.

---@class brasa.Arguments
---@field [integer] string Those that are not options.
---@field rest string[] Those after `--`.
---@field [string] any

---@class brasa.command_line
local command_line = { BAD_USAGE = 2 }

---Says what is wrong with the command line, and returns the exit code for that.
---@param problem? string
---@return integer
function command_line.refuse(problem)
  io.stderr:write("brasa: ", problem or "", "\n")
  return command_line.BAD_USAGE
end

---A `convert` for whole numbers from `lowest` on.
---@param lowest integer
---@return fun(text: string): integer?, string?
function command_line.whole_number(lowest)
  return function(text)
    local number = text:find("^%-?%d+$") and tonumber(text)
    if number and number >= lowest and number <= 2 ^ 53 then return number end
    return nil, lowest > -2 ^ 53 and ("a whole number from %d on"):format(lowest) or "a whole number"
  end
end

---@param words string[]
---@param options? brasa.Option[] Without them, the words are passed on unread.
---@return brasa.Arguments? arguments
---@return string? problem
function command_line.parse(words, options)
  if not options then
    return words --[[@as brasa.Arguments]]
  end
  local known, arguments, index = {}, { rest = {} }, 1
  for _, option in ipairs(options) do
    known["--" .. option.name], known[option.short and "-" .. option.short or "--" .. option.name] = option, option
  end
  while words[index] and words[index] ~= "--" do
    local word = words[index]
    local flag, text = word:match("^(%-%-[^=]+)=(.*)$")
    local option = known[flag or word]
    if not word:find("^%-.") then
      table.insert(arguments, word)
    elseif not option then
      return nil, mistake.unknown_text("option", flag or word, known)
    elseif not option.value then
      if text then return nil, flag .. " takes no value" end
      arguments[option.name] = true
    else
      if not text then
        index, text = index + 1, words[index + 1]
      end
      if not text then return nil, ("--%s needs a value: %s"):format(option.name, option.value) end
      local value, expected = (option.convert or tostring)(text)
      if value == nil then return nil, ("--%s expects %s, not '%s'"):format(option.name, expected, text) end
      arguments[option.name] = value
    end
    index = index + 1
  end
  arguments.rest = { unpack(words, index + 1) }
  return arguments
end

---@param name string
---@param command brasa.Command
---@return string
function command_line.help(name, command)
  local lines = { ("%s %s"):format(name, command.usage), "  " .. command.summary }
  for _, option in ipairs(command.options or {}) do
    table.insert(
      lines,
      ("    %-24s%s"):format(
        ("%s--%s %s"):format(option.short and "-" .. option.short .. ", " or "", option.name, option.value or ""),
        option.help
      )
    )
  end
  return table.concat(lines, "\n") .. "\n"
end

return command_line
