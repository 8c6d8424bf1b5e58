local canvas, files = require("spec.support.canvas"), require("brasa.files")
local mistake = canvas.mistake

describe("a game's files", function()
  before_each(function()
    local contents =
      { ["Art/Héro One.txt"] = "a\0b", ["twin.txt"] = "lower", ["TWIN.txt"] = "upper", ["art/x.txt"] = "" }
    canvas.start({}, { files = contents })
  end)

  it("are found in any letter case, and by any way of writing the path", function()
    for _, path in ipairs {
      "Art/Héro One.txt",
      "art/HÉRO one.TXT",
      "Art/He\204\129ro One.txt",
      "./art\\..\\Art//Héro One.txt",
    } do
      assert.same({ "Art/Héro One.txt", "a\0b" }, { files.resolve(path), files.read(path) })
    end
  end)

  it("are named both when two fit, unless one fits exactly", function()
    assert.equal("upper", files.read("TWIN.txt"))
    assert.equal("Twin.txt: both TWIN.txt and twin.txt fit this path", mistake(function() files.read("Twin.txt") end))
  end)

  it("are named when missing, with the nearest one", function()
    assert.equal("art/y.txt: no such file; did you mean 'art/x.txt'?", mistake(function() files.read("art/y.txt") end))
    assert.equal("x.txt: no such file; did you mean 'art/x.txt'?", mistake(function() files.read("x.txt") end))
    assert.same({ nil, "%s%n: no such file" }, { files.resolve("%s%n") })
    assert.same({ nil, "art: no such file" }, { files.resolve("art") })
  end)

  it("cannot be outside its folder", function()
    for _, path in ipairs { "../twin.txt", "art/../../twin.txt", "/twin.txt", "C:\\twin.txt" } do
      assert.equal(path .. ": the path leads outside the game's folder", mistake(function() files.read(path) end))
    end
  end)

  it("are listed", function() assert.same({ "Art/", "TWIN.txt", "art/", "twin.txt" }, files.list()) end)

  it("are listed from a folder that is found as a file is", function()
    canvas.start({}, { files = { ["más/Deep/a.txt"] = "", ["Art/b.txt"] = "", ["art/c.txt"] = "" } })
    for _, folder in ipairs { "más/Deep", "MÁS/deep/", "ma\204\129s\\DEEP", "art/../Más/deep" } do
      assert.same({ "a.txt" }, files.list(folder))
    end
    assert.same({ { "b.txt" }, {}, {} }, { files.list("Art"), files.list("gone"), files.list("Art/b.txt") })
    assert.equal("ART: both Art and art fit this path", mistake(function() files.list("ART") end))
  end)
end)
