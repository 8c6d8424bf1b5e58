-- The public test files, which lie beside the checkout and not in it.
local path = require("pl.path")

local corpus = {}

-- The real path of a folder or file of the corpus, or nil if it is absent; the spec then calls `pending`.
function corpus.find(name)
  local found = path.abspath("../shared/corpus/" .. name)
  return path.exists(found) and found or nil
end

return corpus
