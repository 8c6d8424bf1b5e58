local editor, test = require("spec.support.editor"), require("brasa.test")

describe("a running game takes an edit of", function()
  for _, case in ipairs(require("spec.reload.edits")) do
    it(case[1], function()
      local sources =
        { ["main.lua"] = 'require("brasa").scene("level")\nrequire("subject")', ["subject.lua"] = case.source }
      for path, source in pairs(case.files or {}) do
        sources[path] = source
      end
      local game = test.start(sources)
      local subject = require("subject")
      local held = case.play and case.play(subject)
      for path, source in pairs(case.add or {}) do
        game:write(path, source)
      end
      editor.replace(game, case.edit.path or "subject.lua", unpack(case.edit))
      local said, expected = editor.step(game), case.fails or case.says
      assert.equal(expected or "", expected and said:sub(1, #expected) or said)
      case.check(subject, held)
    end)
  end
end)
