-- Real key presses and clicks, from xdotool to a real window.
local process = require("spec.support.process")

local GAME = [[
local brasa = require("brasa")
local input, ui = brasa.input, brasa.ui
brasa.setup { title = "Real input", width = 320, height = 180 }
brasa.window.resize(840, 360)
input.bind { jump = "w" }
brasa.scene("level", { frames = 0, draw = function(self)
  self.frames = self.frames + 1
  if self.frames == 3 then print("ready") end
end, update = function()
  if input.pressed("jump") then print("jump " .. input.label("jump")) end
  if input.click() then print(("click %g %g"):format(input.click())) end
  if input.pressed("wheel:up") then brasa.switch("menu") end
end })
brasa.scene("menu", { name_typed = "", ticks = 0, ui = function(self)
  self.ticks = self.ticks + 1
  if self.ticks == 2 then print("menu") end
  self.name_typed = ui.text_field("Name", self.name_typed)
  if not self.copied and require("brasa.host.input").clipboard() ~= "" then self.copied = true print("copied") end
  if ui.button("Done") then print(self.name_typed) brasa.quit() end
end })
]]

local PLAYER = [[
await() { for _ in $(seq 1200); do grep -q "$1" log && return; sleep 0.05; done; }
setxkbmap fr
: >log
timeout 120 "$1" run . >log &
await ready
window=$(xdotool search --name "Real input")
xdotool windowfocus --sync "$window" key z mousemove --window "$window" 100 0 click 1 click 4
await menu
xdotool type "Ada"
xdotool key ctrl+a ctrl+c
await copied
xdotool key End ctrl+v BackSpace Down Return
wait
cat log
]]

local RELABELLED = [[
local brasa = require("brasa")
brasa.setup { title = "Layouts", width = 32, height = 32 }
brasa.input.bind { jump = "w" }
brasa.scene("level", { ticks = 0, update = function(self)
  local label = brasa.input.label("jump")
  self.ticks = self.ticks + 1
  if label ~= self.label then print(label, self.ticks) end
  if label == "Z" then brasa.quit() end
  self.label = label
end })
]]

local RELABELLER = [[
: >log
timeout 120 "$1" run . --record run.replay >log &
for _ in $(seq 1200); do grep -q W log && break; sleep 0.05; done
xdotool key shift
setxkbmap fr
wait
cat log
setxkbmap us
"$1" run . --replay run.replay --headless
]]

local FIRST_FRAME = [==[
local brasa = require("brasa")
brasa.setup { title = "First frame", width = 320, height = 180, background = "#0f0" }
brasa.scene("level", { draw = function(self)
  if self.drawn then
    os.execute([[import -window "$(xdotool search --sync --onlyvisible --name 'First frame')" -format '%k %[hex:p{0,0}]' -depth 8 info:]])
    brasa.quit()
  end
  self.drawn = true
end })
]==]

local function in_window(files, command)
  return process.with_folder(files, function(folder)
    local line = "cd %s && env -u SDL_VIDEODRIVER xvfb-run -a -s '-screen 0 1280x720x24 -noreset' %s"
    return process.shell(line:format(folder, command:format(process.binary)))
  end)
end

describe("a real window", function()
  it("is filled by its first frame", function()
    local result = in_window({ ["main.lua"] = FIRST_FRAME }, "timeout 120 '%s' run . --loop-limit 0")
    assert.equal("1 00FF00", result.output, result.errors)
  end)

  it("relabels keys when the player changes layout, and its replay does so in the same tick", function()
    local result = in_window({ ["main.lua"] = RELABELLED, player = RELABELLER }, "bash player '%s'")
    assert.matches("^W\t1\nZ\t(%d+)\nW\t1\nZ\t%1\n$", result.output)
    assert.not_matches("differs", result.errors)
  end)
end)

describe("a real window with a French keyboard", function()
  it("takes keys by position, shows their labels, puts the picture's corner at 0, 0, and types", function()
    local result = in_window({ ["main.lua"] = GAME, player = PLAYER }, "bash player '%s'")
    assert.equal("ready\njump Z\nclick 0 0\nmenu\ncopied\nAdaAd\n", result.output, result.errors)
  end)
end)
