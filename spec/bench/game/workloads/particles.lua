local stock = require("stock")

return function(count)
  return {
    enter = function(self)
      self:spawn("emitter", {
        x = stock.WIDTH / 2,
        y = stock.HEIGHT / 2,
        ["emitter.sprite"] = stock.disc(4),
        ["emitter.limit"] = count,
        ["emitter.rate"] = count / 2,
        ["emitter.life"] = { 1.5, 2.5 },
        ["emitter.speed"] = { 50, 250 },
        ["emitter.gravity_y"] = 60,
        ["emitter.sizes"] = { 4, 2 },
        ["emitter.colors"] = { { 1, 0.8, 0.2, 1 }, { 1, 0.1, 0, 0 } },
        ["emitter.warm_up"] = 3,
      })
    end,
  }
end
