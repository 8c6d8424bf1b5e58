local limits = require("spec.support.limits")

local function heap(count, fields)
  return ([[brasa.entity("a", %s) scene:spawn_many("a", %d) require("brasa.loop").tick()]]):format(fields, count)
end

local function spawning(kind, fields) return ("scene:spawn('%s', { %s })"):format(kind, fields) end

local CASES = {
  { "more than 2,097,152 entities", [[brasa.entity("a") scene:spawn_many("a", 2097152) scene:spawn("a")]], "2097152" },
  { "a body wider than 100,000,000 px", spawning("entity", "body = { w = 1e8 + 1, h = 1 }"), "100000000" },
  {
    "a 33rd collision group",
    "for group = 1, 31 do " .. spawning("entity", "body = { w = 1, h = 1, group = 'g' .. group }") .. " end",
    "'g31' is one collision group too many: the limit is 32",
  },
  { "too many overlaps with triggers", heap(1500, "{ body = { w = 9, h = 9, trigger = true } }"), "1048576" },
  {
    "too many contacts in a tick: just few enough overlaps, and a thousand collisions",
    [[for row = 1, 1000 do
      scene:spawn("entity", { x = 100, y = row * 20, vx = 600, body = { w = 9, h = 9 }, on_collision = print })
    end
    scene:load_map { tile = { 108, 16384 }, rows = { ".#", ".#" }, legend = { ["#"] = { solid = true }, ["."] = {} } }
    ]] .. heap(1448, "{ body = { w = 9, h = 9, trigger = true } }"),
    "more than 1048576 contacts in one tick",
  },
  { "too many bodies in one place", heap(20000, "{ body = { w = 9, h = 9, mask = {} } }"), "33554432 neighbours" },
  { "a rigid body wider than 100,000 px", spawning("rigid", "['rigid.w'] = 100001"), "100000" },
  { "a polygon of 17 corners", spawning("rigid", "['rigid.points'] = ('1 '):rep(34)"), "3 to 16 corners" },
  { "too many touches of rigid bodies", heap(800, "{ components = { 'rigid' } }"), "262144" },
  { "a ramp of 9 stops", spawning("emitter", "['emitter.sizes'] = ('1 '):rep(9)"), "at most 8 stops" },
  { "more than 4,194,304 particles", spawning("emitter", "['emitter.limit'] = 4194305"), "4194304" },
  { "a warm-up of more than a minute", spawning("emitter", "['emitter.warm_up'] = 61"), "60" },
  {
    "a warm-up of over 10,000,000 particle seconds",
    spawning("emitter", "['emitter.warm_up'] = 10, ['emitter.limit'] = 1000001"),
    "'limit' times 'warm_up' must be at most 10000000",
  },
  { "a terrain of more than 1,048,576 steps", spawning("terrain", "['terrain.width'] = 8 * 1048577"), "1048576" },
  { "a terrain of 13 octaves", spawning("terrain", "['terrain.octaves'] = 13"), "from 0 to 12" },
  { "a spawner of too many", spawning("spawner", "of = 'entity', count = 2097153"), "2097152" },
  {
    "entities nested 257 deep",
    "local last for _ = 1, 258 do local new = scene:spawn('entity') new:set_parent(last) last = new end",
    "more than 256 deep",
  },
  {
    "a 4,097th field of components",
    [[local fields = {} for index = 1, 4097 do fields["f" .. index] = "u8" end
      brasa.plugin { name = "wide", components = { wide = fields } } brasa.component("wide")]],
    "the limit is 4096",
  },
}

describe("a world refuses", function()
  for _, case in ipairs(CASES) do
    it(case[1], function() limits.refuses { lua = case[2], message = case[3], moment = "draw" } end)
  end
end)
