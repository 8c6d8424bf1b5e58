-- What a game needs beside it to run on a Linux that has only its C library and graphics drivers.

local output = require("brasa.host.output")

---@class brasa.pack.linux
local linux = {}

---The C library, and what the player's graphics driver loads, whose copies there may be newer than ours.
local LEFT_TO_THE_SYSTEM = [[ld-linux libc. libm. libdl. libpthread. librt. libresolv. libgcc_s. libstdc++. libGL libEGL
  libdrm libgbm. libX11. libX11-xcb. libxcb. libwayland-client. libwayland-server. libasan. libubsan.]]

linux.LAUNCHER = [[
#!/bin/sh
here=$(dirname "$(readlink -f "$0")")
LD_LIBRARY_PATH="$here/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}" exec "$here/game" "$@"
]]

local function is_bundled(name)
  for start in LEFT_TO_THE_SYSTEM:gmatch("%S+") do
    if name:sub(1, #start) == start then return false end
  end
  return true
end

---The real paths of the shared libraries to ship.
---@return string[]
function linux.libraries()
  local paths = {}
  for index = 0, math.huge do
    local path = output.library(index)
    if not path then break end
    if is_bundled(path:match("[^/]*$")) then table.insert(paths, path) end
  end
  return paths
end

---The real path of each library's licence, by its package's name, as far as Debian's package manager knows them.
---@param libraries string[]
---@return table<string, string>
function linux.licences(libraries)
  local patterns, licences = {}, {}
  for _, path in ipairs(libraries) do
    -- /lib is a link to /usr/lib, and a package may name either. A pattern that fits both takes seconds to look up.
    local short = path:gsub("^/usr", ""):gsub("'", "?")
    table.insert(patterns, ("'%s' '/usr%s'"):format(short, short))
  end
  local pipe = assert(io.popen("dpkg-query --search " .. table.concat(patterns, " ") .. " 2>/dev/null"))
  for line in pipe:lines() do
    local package = line:match("^([%w.+-]+):")
    if package then licences[package] = ("/usr/share/doc/%s/copyright"):format(package) end
  end
  pipe:close()
  return licences
end

return linux
