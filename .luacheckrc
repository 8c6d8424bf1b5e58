std = "luajit"
max_line_length = false -- StyLua wraps lines
self = false
files["**/*_spec.lua"].std = "+busted"
files["spec/bench/love"].globals = { "love" }
files["spec/bench/loading"].globals = { "love" }
files["spec/bench/calls"].globals = { "love" }
ignore = { "581" } -- `not (x > 0)` is how a check also refuses NaN
