-- Runs a benchmark's process with no display, no sound device, and saves of its own.
local shell = {}

-- What the command printed, on either stream.
function shell.output(command)
  local line =
    "export XDG_DATA_HOME=$PWD/build/bench SDL_VIDEODRIVER=offscreen SDL_AUDIODRIVER=dummy ALSOFT_DRIVERS=null; (%s) 2>&1"
  local pipe = assert(io.popen(line:format(command)))
  local output = pipe:read("*a")
  pipe:close()
  return output
end

return shell
