-- Writes files for a case, by path, and makes their folder the game's.
local FOLDER = "build/bench-files/"

return function(files)
  os.execute("rm -rf " .. FOLDER .. " && mkdir -p " .. FOLDER)
  require("brasa.host.image").write(FOLDER .. "tiles.png", 512, 512, ("\255"):rep(512 * 512 * 4))
  for path, contents in pairs(files) do
    local file = assert(io.open(FOLDER .. path, "wb"))
    assert(file:write(contents) and file:close())
  end
  require("brasa.host.files").mount(FOLDER)
end
