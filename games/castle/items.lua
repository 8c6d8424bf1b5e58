-- What can be found. Equipment is worn in a `slot` of the hero's picture, and adds to the hero's figures.

local brasa = require("brasa")

local BARE = { attack = 0, armour = 0, hearts = 5, speed = 200 }

local items = {
  sword = { slot = "weapon", attack = 2 },
  brand = { slot = "weapon", attack = 2, text = "The Ember Brand! Attack +2." },
  helm = { slot = "head", armour = 1, text = "A knight's helm! Armour +1." },
  shield = { slot = "shield", armour = 1, text = "A kite shield! Armour +1." },
  mail = { slot = "chest", hearts = 2, text = "A coat of mail! Hearts +2." },
  boots = { slot = "feet", speed = 30, text = "Winged boots! Speed +30." },
  bow = { action = "bow", text = "A hunter's bow! Shoot with %s." },
  tome = { action = "spell", text = "The Tome of Fire! Cast it with %s. It costs mana, which your sword wins back." },
  key = { text = "The key of the keep!" },
  skull_key = { text = "The key of the king's hall!" },
}

-- stylua: ignore
local ICONS = {
  "apple", "bread", "cheese", "roast", "key", "skull_key", "sword", "brand", "bow", "tome", "helm", "mail", "boots",
  "shield", "heart", "half_heart", "no_heart", "mana", "no_mana",
}

brasa.sprites.sheet("items", { image = "art/items.png", w = 32, name = function(column) return ICONS[column + 1] end })

---The figure "attack", "armour", "hearts" or "speed" of someone who owns the items named in `gear`.
local function figure(gear, name)
  local total = BARE[name]
  for _, item in ipairs(gear) do
    total = total + (items[item][name] or 0)
  end
  return total
end

return { named = items, figure = figure }
