#include "text/plain.h"

#include <stdlib.h>

#include "text/breaks.h"
#include "text/shaper.h"

static const float NEEDS_SHAPING = -1;

static bool is_plain(const typeface *face, uint32_t character) {
  return shaper_role_of(character) == ROLE_BASE && typeface_has(face, character);
}

// The distance from `first` to `second`, if shaping the two changes nothing else.
static float measure_step(const typeface *face, uint32_t first, uint32_t second) {
  if (!is_plain(face, first) || (second && !is_plain(face, second))) return NEEDS_SHAPING;
  uint32_t pair[] = {first, second};
  unsigned wanted = second ? 2 : 1, count;
  hb_script_t script = shaper_script_of(first) ? shaper_script_of(first) : shaper_script_of(pair[wanted - 1]);
  hb_buffer_t *shaped = shaper_run(face, pair, (int)wanted, 0, (int)wanted, script, false, false);
  const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(shaped, &count);
  const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(shaped, NULL);
  if (count != wanted || places[0].x_offset != 0) return NEEDS_SHAPING;
  for (unsigned i = 0; i < count; i++) {
    hb_codepoint_t own = 0;
    hb_font_get_nominal_glyph(face->shaper, pair[i], &own);
    if (glyphs[i].codepoint != own || own >= face->glyph_count || places[i].y_offset != 0) return NEEDS_SHAPING;
  }
  hb_position_t step = places[0].x_advance;
  if (second) {
    if (places[1].x_advance - places[1].x_offset != hb_font_get_glyph_h_advance(face->shaper, glyphs[1].codepoint))
      return NEEDS_SHAPING;
    step += places[1].x_offset;
  }
  return step > 0 ? (float)step : NEEDS_SHAPING;
}

__attribute__((cold)) static float learn_step(typeface *face, uint32_t first, uint32_t second) {
  plain_character *known = &face->plain[first];
  if (!known->steps) {
    hb_codepoint_t glyph = 0;
    hb_font_get_nominal_glyph(face->shaper, first, &glyph);
    *known = (plain_character){
        calloc(PLAIN_LIMIT, sizeof(float)),
        {.id = (uint16_t)glyph, .kind = (uint8_t)break_kind_of(first), .flags = GLYPH_STARTS_LETTER | GLYPH_SPACED}};
    if (!known->steps) return NEEDS_SHAPING;
  }
  return known->steps[second] = measure_step(face, first, second);
}

// Reads a character of one or two bytes. The end gives 0, and anything else, the zero byte too, PLAIN_LIMIT or more.
static inline uint32_t read_character(const uint8_t **at, const uint8_t *end) {
  if (*at == end) return 0;
  uint32_t lead = *(*at)++;
  if (__builtin_expect(lead - 1 < 0x7f, 1)) return lead;
  if (lead < 0xc2 || *at == end || (**at & 0xc0) != 0x80) return PLAIN_LIMIT;
  return (lead & 0x3f) << 6 | (*(*at)++ & 0x3f);
}

int32_t plain_shape(const font *styled, uint32_t variation, const char *bytes, int32_t size, placed_glyph *glyphs,
                    float *width) {
  typeface *face = font_own_face(styled, variation);
  const float unit = font_size(styled) / face->units, spacing = (float)styled->look.letter_spacing;
  *width = 0;
  if (size == 0) return 0;
  const uint8_t *first = (const uint8_t *)bytes, *end = first + size, *start = first, *at = first;
  int32_t count = 0;
  double x = 0;
  uint32_t character = read_character(&at, end);
  if (character >= PLAIN_LIMIT || styled->look.ligatures) return -1;
  for (placed_glyph *glyph = glyphs; character; glyph++) {
    const plain_character *known = &face->plain[character];
    const uint8_t *next_start = at;
    uint32_t next = read_character(&at, end);
    if (next >= PLAIN_LIMIT) return -1;
    float step = known->steps ? known->steps[next] : 0;
    if (__builtin_expect(step <= 0, 0)) {
      if (step == 0) step = learn_step(face, character, next);
      if (step < 0) return -1;
    }
    float advance = step * unit + spacing;
    *glyph = known->blank;
    glyph->x = (float)x;
    glyph->advance = advance;
    glyph->byte = (int32_t)(start - first);
    glyph->letter = count++;
    x += advance;
    start = next_start;
    character = next;
  }
  *width = (float)x - spacing;
  return count;
}
