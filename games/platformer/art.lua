-- The pictures are drawn at twice their size, so that they stay sharp in a large window.

---The `sprite` of a picture. `foot` is how far down it the entity's `y` lies, as a fraction; near the bottom by default.
return function(name, foot, sheet)
  sheet = sheet or { columns = 1, rows = 1 }
  sheet.image, sheet.scale, sheet.pivot = "art/" .. name .. ".png", 0.5, { 0.5, foot or 0.94 }
  return sheet
end
