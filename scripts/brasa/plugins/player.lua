-- Controllers that turn actions into movement.

---@class brasa.Entity
---@field on_jump? fun(self: brasa.Entity) When its component `platformer` makes it jump.
---@field on_land? fun(self: brasa.Entity, speed: number) When it comes down, with the speed at which it fell.

---@type brasa.Manifest
return {
  module = "brasa.player.plugin",
  components = { "platformer", "top_down" },
  systems = { "player", "player_states" },
}
