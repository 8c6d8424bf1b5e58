local limits = require("spec.support.limits")

local function refuses(what, case)
  it(what, function() limits.refuses(case) end)
end

describe("reading files refuses", function()
  refuses(
    "one of over 512 MiB",
    { shell = "truncate -s 513M a", lua = "brasa.files.read('a')", message = "larger than 512 MiB" }
  )
  refuses(
    "a path of over 1,022 bytes",
    { lua = "brasa.files.read(('a'):rep(1e7))", message = "longer than 1022 bytes" }
  )

  -- A list of two files that each claim nearly 4 GiB, and its end.
  local LIST = ("PK\1\2" .. ("\0"):rep(20) .. "\0\0\0\240\1\0" .. ("\0"):rep(16) .. "a"):rep(2)
  refuses("a zip archive that unpacks to over 4 GiB", {
    files = { ["a.zip"] = "padding" .. LIST .. "PK\5\6\0\0\0\0\2\0\2\0" .. string.char(#LIST) .. ("\0"):rep(9) },
    lua = "require('brasa.host.files').mount('a.zip')",
    message = "it unpacks to more than 4 GiB",
  })
  refuses("JSON nested over 200 deep", {
    files = { ["a.json"] = ("["):rep(201) .. ("]"):rep(201) },
    lua = "scene:load('a.json')",
    message = "a.json:1: it is nested more than 200 deep",
  })
  refuses("JSON of over 67,108,864 values, before it is parsed", {
    lua = "require('brasa.json').decode(('[0,'):rep(2 ^ 25), 'a.json')",
    message = "a.json:1: it has more than 67108864 values",
  })
  refuses("a scene nested over 200 deep", {
    files = { ["a.xml"] = "<scene>" .. ("<entity>"):rep(100000) },
    lua = "scene:load('a.xml')",
    message = "a.xml:1: it is nested more than 200 deep",
  })
end)

describe("a sheet refuses", function()
  local PNG = require("brasa.test").png(1, 1, "#ffffff")
  local function sheet(text) return { ["a.json"] = text, ["a.png"] = PNG } end
  local FRAME, LOAD = '{"frame":{"x":0,"y":0,"w":1,"h":1}}', "brasa.sprites.image('a.json')"

  refuses("over 65,536 frames", {
    files = sheet('{"frames":[' .. FRAME:rep(65537, ",") .. "]}"),
    lua = LOAD,
    message = "at most 65536 frames",
  })
  refuses("over 256 related packs", {
    files = sheet('{"frames":[],"meta":{"related_multi_packs":[' .. ('"a.json"'):rep(257, ",") .. "]}}"),
    lua = LOAD,
    message = "more than 256 related packs",
  })
  refuses(
    "a range of over 10,000 frames",
    { lua = "brasa.sprites.frames('1-999999999')", message = "the limit is 10000 frames" }
  )
  refuses("a range of over 1,024 bytes", { lua = "brasa.sprites.frames(('1,'):rep(1e7))", message = "1 to 1024 bytes" })
end)

describe("a bitmap font refuses", function()
  local LOAD = "brasa.gfx.font('a.fnt')"
  refuses(
    "a description of over 32 MiB",
    { shell = "truncate -s 33M a.fnt", lua = LOAD, message = "larger than 32 MiB" }
  )
  refuses("a long line of quotes that never close, without searching it for each", {
    files = { ["a.fnt"] = "info" .. (' a="b'):rep(200000) },
    lua = LOAD,
    message = "not a BMFont file",
  })
end)
