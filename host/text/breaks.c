#include "text/breaks.h"

#include <hb.h>
#include <uchar.h>

static bool is_among(uint32_t character, const char32_t *set) {
  while (*set && *set != character) set++;
  return *set != 0;
}

// Hangul is left out, since Korean is set with spaces and reads best wrapped at them.
static bool is_wide(uint32_t character) {
  static const uint32_t RANGES[][2] = {{0x2e80, 0x312f}, {0x3190, 0xa4cf},   {0xf900, 0xfaff},  {0xfe30, 0xfe6f},
                                       {0xff00, 0xff9f}, {0x1f300, 0x1faff}, {0x20000, 0x3ffff}};
  for (size_t i = 0; i < sizeof RANGES / sizeof *RANGES && character >= RANGES[i][0]; i++)
    if (character <= RANGES[i][1]) return true;
  return false;
}

break_kind break_kind_of(uint32_t character) {
  if (character == '\t') return KIND_TAB;
  if (is_among(character, U"\u00a0\u2007\u202f\u2060\ufeff")) return KIND_GLUE;
  if (is_among(character, U"-\u2010\u2013\u2014")) return KIND_HYPHEN;
  if (is_among(character, U"!,.:;?…،؛؟।॥")) return KIND_CLOSING;
  hb_unicode_general_category_t category = hb_unicode_general_category(hb_unicode_funcs_get_default(), character);
  if (category == HB_UNICODE_GENERAL_CATEGORY_SPACE_SEPARATOR || character == 0x200b) return KIND_SPACE;
  bool opens = category == HB_UNICODE_GENERAL_CATEGORY_OPEN_PUNCTUATION;
  bool closes = category == HB_UNICODE_GENERAL_CATEGORY_CLOSE_PUNCTUATION;
  if (is_wide(character)) {
    closes = closes || is_among(character,
                                U"、。，．・：；？！ー々ゝゞヽヾ〜～％｡､ｰぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ");
    return opens ? KIND_WIDE_OPENING : closes ? KIND_WIDE_CLOSING : KIND_WIDE;
  }
  if (opens || is_among(character, U"“‘")) return KIND_OPENING;
  if (closes || is_among(character, U"”")) return KIND_CLOSING;
  return category == HB_UNICODE_GENERAL_CATEGORY_DECIMAL_NUMBER ? KIND_DIGIT : KIND_LETTER;
}
