-- What ./dev bench runs. `target` is the least ratio of engine time, and `within` the most milliseconds over LÖVE's.
-- `love` lists LÖVE's ways to do the same, of which the fastest counts; an empty list means that it is only timed.
-- `own` means that LÖVE's side is in spec/bench/love. A `slow` one runs only a few frames.
return {
  { name = "sprites", count = 50000, target = 5, love = { "sprites", "sprites_batch" } },
  { name = "mixed", count = 10000, target = 10 },
  { name = "entities", count = 20000, target = 4 },
  { name = "crowd", count = 20000, target = 5 },
  { name = "shapes", count = 10000, target = 5 },
  { name = "text", count = 2000, target = 3 },
  { name = "paragraphs", count = 200, target = 3, own = true },
  { name = "labels", count = 500, target = 3, own = true },
  { name = "tiles", count = 1024, within = 0.05 },
  { name = "bodies", count = 10000, target = 10 },
  { name = "resting_bodies", count = 10000, love = {} },
  { name = "varied_bodies", count = 10000, love = {} },
  { name = "rays", count = 10000, love = {} },
  { name = "machines", count = 10000, love = {} },
  { name = "compositions", count = 2000, love = {} },
  { name = "menu", count = 500, love = {} },
  { name = "plays", count = 1000, love = {} },
  { name = "plays", count = 10000, love = {} },
  { name = "mixing", count = 1, love = {} },
  { name = "mixing", count = 10, love = {} },
  { name = "save_write", count = 10, love = {}, slow = true },
  { name = "save_write", count = 100, love = {}, slow = true },
  { name = "save_read", count = 10, love = {}, slow = true },
  { name = "save_read", count = 100, love = {}, slow = true },
}
