local json, xml = require("brasa.json"), require("brasa.xml")

local function problem(read, text) return select(2, pcall(read, text, "a file")) end

describe("JSON", function()
  it("becomes plain tables, with every digit and the order of keys", function()
    local value = json.decode(
      '{"z": [1, 0.1, null, "é\\n"], "a": {"gid": 2147483987, "none": null}, "b": false}',
      "x",
      { a = true, z = true }
    )
    assert.same({ z = { 1, 0.1, false, "é\n" }, a = { gid = 2147483987 }, b = false }, value)
    assert.same({ "gid", "none" }, json.keys(value.a))
    assert.is_nil(json.keys(value.z))
  end)

  it(
    "reads the same with a BOM and CRLF",
    function() assert.same({ a = 1 }, json.decode('\239\187\191{\r\n"a": 1\r\n}\r\n', "x")) end
  )

  it("names the file, the line and the cause", function()
    assert.matches("^a file:3: ']' expected", problem(json.decode, "[\n1,\n2"))
    assert.equal("a file:1: a string cannot hold the character \\u0000", problem(json.decode, '"a\\u0000"'))
    assert.equal("a file:1: it is empty", problem(json.decode, ""))
    assert.equal("a file:2: JSON cannot hold comments", problem(json.decode, "[1,\n// two\n2]"))
    assert.equal("a file:2: JSON allows no comma after the last item", problem(json.decode, '{"a": 1,\n}'))
    assert.equal("a file:1: JSON allows no comma after the last item", problem(json.decode, "[1, ]"))
    assert.equal("a file:1: it is saved as UTF-16; JSON is UTF-8", problem(json.decode, "\255\254[\0]\0"))
    assert.equal("a file:1: it is nested more than 200 deep", problem(json.decode, ("["):rep(300) .. ("]"):rep(300)))
  end)
end)

describe("XML", function()
  it("becomes elements with their lines, attributes and text", function()
    local root = xml.parse('\239\187\191<?xml version="1.0"?>\r\n<a k="&lt;é">x&amp;<b/>y\r\n<c n="1"/></a>', "x")
    assert.same({
      name = "a",
      line = 2,
      attributes = { k = "<é" },
      text = "x&y\n",
      { name = "b", line = 2, attributes = {}, text = "" },
      { name = "c", line = 3, attributes = { n = "1" }, text = "" },
    }, root)
  end)

  it("names the file, the line and the cause", function()
    assert.equal("a file:2: mismatched tag", problem(xml.parse, "<a>\n</b>"))
    assert.equal("a file:1: it is nested more than 200 deep", problem(xml.parse, ("<a>"):rep(100000)))
  end)

  it("refuses entities, but not a plain DOCTYPE", function()
    assert.matches(
      "^a file:1: a DOCTYPE with declarations",
      problem(xml.parse, '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>')
    )
    assert.equal("map", xml.parse('<!DOCTYPE map SYSTEM "map.dtd"><map/>', "x").name)
  end)
end)
