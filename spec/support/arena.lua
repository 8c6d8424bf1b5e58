-- A running game with one empty scene, for specs of physics.
local brasa, test = require("brasa"), require("brasa.test")

---Starts the game. `arena.box` spawns a body from its top-left corner and size, as level geometry is thought of;
---`arena.body` spawns a 10 px one from its centre. `arena.log` lists the callbacks of those that have a `name`.
return function(gravity, options)
  local arena = { log = {} }
  local function logger(verb)
    return function(self, other, nx, ny)
      if not self.name then return end
      local line = ("%s %s %s"):format(self.name, verb, other.name or other.trigger or other.kind)
      table.insert(arena.log, nx and ("%s %g,%g"):format(line, nx, ny) or line)
    end
  end
  arena.game = test.start(function()
    brasa.setup { width = 320, height = 180 }
    arena.Thing = brasa.entity("thing", {
      on_collision = logger("hit"),
      on_crush = logger("crushed by"),
      on_trigger_enter = logger("enter"),
      on_trigger_exit = logger("exit"),
    })
    brasa.scene("arena", { gravity = gravity })
  end, options)
  arena.scene = arena.game:scene()

  local function spawn(x, y, body, fields)
    fields = fields or {}
    fields.x, fields.y, fields.body = x, y, body
    return arena.scene:spawn("thing", fields)
  end

  function arena.body(x, y, fields, body)
    body = body or {}
    body.w, body.h = body.w or 10, body.h or 10
    return spawn(x, y, body, fields)
  end

  function arena.box(x, y, w, h, body, fields)
    body = body or {}
    body.w, body.h, body.type = w, h, body.type or "static"
    return spawn(x + w / 2, y + h / 2, body, fields)
  end

  ---Runs ticks, calling `before` ahead of each and `after` behind it.
  function arena.step(ticks, before, after)
    for tick = 1, ticks or 1 do
      if before then before(tick) end
      require("brasa.loop").tick()
      if after then after(tick) end
    end
  end

  return arena
end
