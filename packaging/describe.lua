-- Usage: luajit describe.lua BRASA FOLDER
-- Writes the man page and bash's completion from `brasa --help`, so that they cannot fall behind it.

local binary, folder = arg[1], arg[2]

---@param name string
---@param lines string[]
local function write(name, lines)
  local file = assert(io.open(folder .. "/" .. name, "wb"))
  assert(file:write(table.concat(lines, "\n"), "\n") and file:close())
end

---@param text string
---@return string
local function roff(text) return (text:gsub("\\", "\\e"):gsub("%-", "\\-"):gsub("`(.-)`", "\\fB%1\\fR")) end

local page = { ".TH BRASA 1", ".SH NAME", "brasa \\- run, test and ship 2D games written in Lua", ".SH COMMANDS" }
local names, flags = {}, {}
for line in assert(io.popen(("'%s' --help"):format(binary:gsub("'", "'\\''")))):lines() do
  local name, option, help = line:match("^brasa (%a+) "), line:match("^    (.-)  +(%S.*)")
  if name then
    table.insert(names, name)
    flags[name] = { "--help" }
  end
  for flag in (option or name and line or ""):gmatch("%-%-%a[%w-]*") do
    table.insert(flags[names[#names]], flag)
  end
  if option then
    table.insert(page, (".TP\n\\fB%s\\fR\n%s"):format(roff(option), roff(help)))
  elseif line ~= "" then
    table.insert(page, line:find("^brasa") and ".SS " .. roff(line) or roff(line:sub(3)))
  end
end
assert(names[1], "brasa --help lists no command")
table.insert(
  page,
  ".SH EXIT STATUS\n0 on success, 1 after an error, 2 for a bad command line, or what the game gave to brasa.quit."
)
table.insert(page, ".SH SEE ALSO\nThe manual in share/doc/brasa, beside this page's folder.")
write("brasa.1", page)

local completion = { "_brasa() {", '  local word=${COMP_WORDS[COMP_CWORD]} words=""', "  case ${COMP_WORDS[1]} in" }
for _, name in ipairs(names) do
  table.insert(completion, ('  %s) words="%s" ;;'):format(name, table.concat(flags[name], " ")))
end
table.insert(
  completion,
  ('  *) words="%s" ;;\n  esac\n  [[ $word == -* ]] || words=""'):format(table.concat(flags.run, " "))
)
table.insert(completion, ('  ((COMP_CWORD == 1)) && words="%s --help --version"'):format(table.concat(names, " ")))
table.insert(
  completion,
  '  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")\n}\ncomplete -o default -F _brasa brasa'
)
write("brasa.bash", completion)
