-- What the running game has of sound. It is apart from the rest so that a game with none loads none of that.

---@class brasa.audio.session
---@field tick? fun(dt: number) Set from the first sound on.
---@field sources brasa.SoundSource[] The voices that loop or have a place.
---@field listener? { x: number, y: number }
---@field track? { voice: brasa.Voice, sound: brasa.Sound, options: brasa.MusicOptions, of_scene: boolean? } The music.
---@field scene_track? any The path that the scenes last asked for.
---@field scene_volume? number
---@field synthesised table<string, table<integer, brasa.Sound>> By preset and seed.
---@field synth_count integer
---@field names table<brasa.Sound, string> Each sound's path, or its preset.
---@field hushed? boolean While it is set, effects that do not loop are skipped.
---@field played? string[] If set, the name of each sound that starts is added.
local session = {}

function session.reset()
  session.tick, session.listener, session.track, session.scene_track, session.scene_volume = nil, nil, nil, nil, nil
  session.sources, session.synthesised, session.names = {}, {}, {}
  session.hushed, session.synth_count = nil, 0
  session.played = session.played and {}
end

session.reset()

return session
