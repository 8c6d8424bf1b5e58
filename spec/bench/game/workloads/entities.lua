return function(count) return require("walkers")(count, 1) end
