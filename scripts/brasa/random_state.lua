-- The four words of the game's generator. They lie outside brasa.random, where replays can read them and games cannot.

---They have names because a compiled loop that writes to any list would load numbered ones again for each number.
---@alias brasa.RandomWords table `word1` to `word4`.

---@class brasa.random_state
---@field shared brasa.RandomWords The game's.
local random_state = { shared = { word1 = 0, word2 = 0, word3 = 0, word4 = 0 } }

---@param of brasa.RandomWords
---@return integer, integer, integer, integer
function random_state.read(of) return of.word1, of.word2, of.word3, of.word4 end

---@param to brasa.RandomWords
---@param a integer
---@param b integer
---@param c integer
---@param d integer
function random_state.write(to, a, b, c, d)
  to.word1, to.word2, to.word3, to.word4 = a, b, c, d
end

---The game's words as they are now.
---@return integer[]
function random_state.copy() return { random_state.read(random_state.shared) } end

---@param words integer[] From `copy`.
function random_state.restore(words) random_state.write(random_state.shared, unpack(words)) end

return random_state
