-- The styles that the tools share.

---@type table<string, brasa.WidgetStyle>
return {
  code = { font = "mono" },
  faint = { color = "#8b93a3" },
  faint_code = { font = "mono", color = "#8b93a3" },
  bad_code = { font = "mono", color = "#ff8f85" },
  marked_code = { font = "mono", color = "#ffd479" },
  title = { font = "bold", color = "#5fb3f9" },
}
