-- Calls every function that the reference lists with right and wrong arguments, at every kind of moment. Each call must
-- return or raise; a crash or a hang fails the run. MISUSE_ROUNDS and MISUSE_SEED make a longer or another run, and
-- MISUSE_TRACE prints each call before it is made.
local brasa, test, utils = require("brasa"), require("brasa.test"), require("pl.utils")

local CALLS_IN_A_GAME = 4
local ROUNDS, SEED = tonumber(os.getenv("MISUSE_ROUNDS")) or 6, tonumber(os.getenv("MISUSE_SEED")) or 1

-- { owner, name, types of its parameters } for each heading of the reference.
local function documented_calls()
  local calls, pages = {}, require("pl.dir").getfiles("docs/reference", "*.md")
  table.sort(pages)
  for _, page in ipairs(pages) do
    for line in (page:find("/test%.md$") and "" or utils.readfile(page)):gmatch("[^\n]+") do
      local owner, separator, name = line:match("^### `([%w_]+)([.:])([%w_]+)%(")
      if owner then table.insert(calls, { owner = owner, is_method = separator == ":", name = name, types = {} }) end
      local kind = line:match("^%- `[%w_.]+`: `(.-)`")
      if kind then table.insert(calls[#calls].types, kind) end
    end
  end
  return calls
end

local calls, samples = documented_calls(), require("spec.support.samples")

local function call_once(call, random, objects)
  local function pick(kind) return samples.value(kind, objects, random, 0) end
  local owner = call.is_method and objects[call.owner] or call.owner == "brasa" and brasa or brasa[call.owner]
  local arguments, count = {}, #call.types
  for index, kind in ipairs(call.types) do
    arguments[index] = pick(kind)
  end
  if os.getenv("MISUSE_TRACE") then print(call.owner, call.name, unpack(arguments, 1, count)) end
  local action = assert(owner, "spec/support/samples.lua lacks a " .. call.owner)[call.name]
  if not call.is_method then return pcall(action, unpack(arguments, 1, count)) end
  return pcall(action, random:chance(0.85) and owner or pick("table"), unpack(arguments, 1, count))
end

describe("every public function", function()
  for _, moment in ipairs { "between frames", "ui", "update", "draw", "exit" } do
    it("survives misuse " .. (moment:find(" ") and "" or "in ") .. moment, function()
      local random, returned, raised = brasa.random.new(SEED + #moment), 0, 0
      for first = 1, #calls, CALLS_IN_A_GAME do
        local game = test.start(samples.define, { files = samples.files })
        local objects = samples.make(game)
        local done = false
        local function misuse()
          for round = 1, done and 0 or ROUNDS * CALLS_IN_A_GAME do
            local call = calls[math.min(first + round % CALLS_IN_A_GAME, #calls)]
            local ok = call_once(call, random, objects)
            returned, raised = returned + (ok and 1 or 0), raised + (ok and 0 or 1)
          end
          done = true
        end
        if moment == "between frames" then
          misuse()
        else
          game:scene()[moment] = misuse
        end
        -- What a call has left behind may raise later, but must not crash.
        pcall(game.step, game, 2)
        pcall(game.picture, game)
        pcall(game.stop, game)
      end
      assert.is_true(returned > #calls and raised > #calls)
    end)
  end
end)
