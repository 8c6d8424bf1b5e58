-- A table whose save takes about `megabytes`: records with nested tables, fractions and strings of their own.
local RECORDS_PER_MEGABYTE = 9400

return function(megabytes)
  local world = {}
  for index = 1, megabytes * RECORDS_PER_MEGABYTE do
    world[index] =
      { name = "bat " .. index, x = index / 7, y = index / 3, awake = index % 2 == 0, bag = { index, 2, 3, 4, "key" } }
  end
  return world
end
