-- The four words of the game's generator. They lie outside brasa.random, where replays can read them and games cannot.

---@type integer[]
return { 0, 0, 0, 0 }
