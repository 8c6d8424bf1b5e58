describe("Lua's memory", function()
  local COUNT = 24000

  local function text_for(index) return string.char(index % 251):rep(index % 1100) .. index end

  it("keeps blocks of every size apart while others are freed and taken again", function()
    local texts, intact = {}, 0
    for round = 1, 3 do
      for index = 1, COUNT do
        texts[index] = texts[index] or text_for(index)
      end
      -- The second round empties whole arenas, and the others leave holes.
      for index = 1, COUNT do
        if (round == 2 and index > 1000) or index % 3 == round - 1 then texts[index] = false end
      end
      collectgarbage()
    end
    for index = 1, COUNT do
      intact = intact + (texts[index] == text_for(index) and 1 or 0)
    end
    assert.equal(COUNT * 2 / 3, intact)
  end)
end)
