std = "luajit"
max_line_length = 120
max_comment_line_length = false -- a LuaLS annotation cannot be wrapped
self = false
files["**/*_spec.lua"].std = "+busted"
files["spec/bench/love"].globals = { "love" }
