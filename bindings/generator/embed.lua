-- Usage: luajit embed.lua OUTPUT.c [NAME PATH]...
-- Writes the table of host/core/embedded.h. The assembler includes the files, which is far quicker than C arrays.

local files = {}
for index = 2, #arg, 2 do
  table.insert(files, { name = arg[index], path = arg[index + 1] })
end
table.sort(files, function(first, second) return first.name < second.name end)

local lines, entries = { '#include "core/embedded.h"' }, {}
for index, file in ipairs(files) do
  local assembly = ".section .rodata\n.balign 8\nstart_%d:\n.incbin %q\nend_%d:\n.byte 0\n.previous\n"
  local quoted = ("%q"):format(assembly:format(index, file.path, index)):gsub("\\\n", "\\n")
  table.insert(lines, ("__asm__(%s);\nextern const char start_%d[], end_%d[];"):format(quoted, index, index))
  table.insert(entries, ("{%q, start_%d, end_%d},"):format(file.name, index, index))
end
table.insert(lines, ("const embedded_file embedded_files[] = {\n%s\n};"):format(table.concat(entries, "\n")))
table.insert(lines, ("const int32_t embedded_file_count = %d;\n"):format(#files))

local output = assert(io.open(arg[1], "wb"))
assert(output:write(table.concat(lines, "\n")))
assert(output:close())
