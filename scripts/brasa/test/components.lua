-- In specs, each index into a component's array is checked.

require("brasa.plugin").always_checked = true
