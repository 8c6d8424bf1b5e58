#include "text/shaper.h"

#include "core/lifetime.h"

static hb_buffer_t *buffer;

static void free_buffer(void) {
  hb_buffer_destroy(buffer);
  buffer = NULL;
}

static void clear_buffer(void) {
  if (!buffer) {
    buffer = hb_buffer_create();
    lifetime_on_end_game(free_buffer);
  }
  hb_buffer_clear_contents(buffer);
}

character_role shaper_role_of(uint32_t character) {
  switch (hb_unicode_general_category(hb_unicode_funcs_get_default(), character)) {
  case HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK:
  case HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK:
  case HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK:
    return character >> 4 == 0xfe0 || character >= 0xe0100 ? ROLE_FORMAT : ROLE_MARK;
  case HB_UNICODE_GENERAL_CATEGORY_FORMAT: return ROLE_FORMAT;
  case HB_UNICODE_GENERAL_CATEGORY_CONTROL:
  case HB_UNICODE_GENERAL_CATEGORY_LINE_SEPARATOR:
  case HB_UNICODE_GENERAL_CATEGORY_PARAGRAPH_SEPARATOR: return ROLE_CONTROL;
  default: return ROLE_BASE;
  }
}

hb_script_t shaper_script_of(uint32_t character) {
  hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), character);
  bool shared = script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN;
  return shared ? HB_SCRIPT_INVALID : script;
}

const hb_glyph_info_t *shaper_decode(const char *bytes, int32_t size, int32_t *count) {
  clear_buffer();
  hb_buffer_add_utf8(buffer, bytes, size, 0, size);
  *count = (int32_t)hb_buffer_get_length(buffer);
  return hb_buffer_get_glyph_infos(buffer, NULL);
}

hb_buffer_t *shaper_run(const typeface *face, const uint32_t *characters, int total, int first, int count,
                        hb_script_t script, bool right_to_left, bool ligatures) {
  static const hb_feature_t SEPARATE_LETTERS[] = {{HB_TAG('l', 'i', 'g', 'a'), 0, 0, HB_FEATURE_GLOBAL_END},
                                                  {HB_TAG('c', 'l', 'i', 'g'), 0, 0, HB_FEATURE_GLOBAL_END},
                                                  {HB_TAG('c', 'a', 'l', 't'), 0, 0, HB_FEATURE_GLOBAL_END}};
  if (!script) script = HB_SCRIPT_LATIN;
  bool separate =
      !ligatures && (script == HB_SCRIPT_LATIN || script == HB_SCRIPT_GREEK || script == HB_SCRIPT_CYRILLIC);
  clear_buffer();
  hb_buffer_add_codepoints(buffer, characters, total, (unsigned)first, count);
  hb_buffer_set_script(buffer, script);
  hb_buffer_set_direction(buffer, right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
  hb_shape(face->shaper, buffer, SEPARATE_LETTERS, separate ? sizeof SEPARATE_LETTERS / sizeof *SEPARATE_LETTERS : 0);
  if (right_to_left) hb_buffer_reverse(buffer);
  return buffer;
}
