return function(count) return require("walkers")(count, 50) end
