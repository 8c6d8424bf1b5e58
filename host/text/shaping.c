#include "text/shaping.h"

#include <fribidi.h>

#include "core/error.h"
#include "text/breaks.h"
#include "text/plain.h"
#include "text/shaper.h"

// Ordering and placing marks take more than linear time, so a very long paragraph is shaped in pieces, and a letter
// keeps only so many marks.
enum { PIECE_LIMIT = 8192, MARK_LIMIT = 30 };
enum { REPLACEMENT = 0xfffd, INVISIBLE = 0x2060 };

// What is known of one character.
typedef struct {
  int32_t byte;
  hb_script_t script;
  uint16_t span;
  uint8_t face, role, kind;
} character_facts;

static struct {
  const passage *text;
  int32_t count;
  uint32_t characters[PIECE_LIMIT];
  character_facts facts[PIECE_LIMIT];
  FriBidiLevel levels[PIECE_LIMIT];
} piece;

static uint32_t variation_of(const passage *text, int32_t span) {
  return text->spans[span].variation & (VARY_BOLD | VARY_ITALIC);
}

// Whether two spans differ in colour alone, so that kerning and joining carry on across them.
static bool shape_alike(const passage *text, int32_t first, int32_t second) {
  return passage_font(text, first) == passage_font(text, second) &&
         variation_of(text, first) == variation_of(text, second);
}

static void decode(int32_t start, int32_t end, int32_t span) {
  const hb_glyph_info_t *decoded = shaper_decode(piece.text->bytes + start, end - start, &piece.count);
  hb_script_t script = HB_SCRIPT_INVALID;
  for (int32_t i = 0; i < piece.count && !script; i++) script = shaper_script_of(decoded[i].codepoint);
  for (int32_t i = 0, marks = 0; i < piece.count; i++) {
    uint32_t character = decoded[i].codepoint;
    int32_t byte = start + (int32_t)decoded[i].cluster;
    break_kind kind = break_kind_of(character);
    character_role role = kind == KIND_TAB ? ROLE_BASE : shaper_role_of(character);
    marks = role == ROLE_BASE ? 0 : marks + 1;
    if (marks > MARK_LIMIT) role = ROLE_CONTROL;
    hb_script_t own = role == ROLE_BASE ? shaper_script_of(character) : HB_SCRIPT_INVALID;
    if (own) script = own;
    span = passage_span_at(piece.text, span, byte);
    piece.characters[i] = kind == KIND_TAB ? ' ' : role == ROLE_CONTROL ? INVISIBLE : character;
    piece.facts[i] = (character_facts){byte, script, (uint16_t)span, 0, (uint8_t)role, (uint8_t)kind};
  }
}

static brasa_status find_levels(FriBidiParType *direction) {
  static FriBidiCharType types[PIECE_LIMIT];
  static FriBidiBracketType brackets[PIECE_LIMIT];
  bool mixed = *direction == FRIBIDI_PAR_RTL;
  fribidi_get_bidi_types(piece.characters, piece.count, types);
  for (int32_t i = 0; i < piece.count; i++) {
    piece.levels[i] = 0;
    mixed = mixed || FRIBIDI_IS_RTL(types[i]) || FRIBIDI_IS_ARABIC(types[i]);
  }
  if (!mixed) {
    *direction = FRIBIDI_PAR_LTR;
    return BRASA_OK;
  }
  fribidi_get_bracket_types(piece.characters, piece.count, types, brackets);
  return fribidi_get_par_embedding_levels_ex(types, brackets, piece.count, direction, piece.levels) ||
         fail("out of memory");
}

// Whether a typeface can show the characters from `first` to `end`, one by one or composed.
static bool covers(const typeface *face, int32_t first, int32_t end) {
  uint32_t base = piece.characters[first], composed;
  bool apart = typeface_has(face, base), together = true;
  for (int32_t i = first + 1; i < end; i++) {
    if (piece.facts[i].role != ROLE_MARK) continue;
    apart = apart && typeface_has(face, piece.characters[i]);
    together = together && hb_unicode_compose(hb_unicode_funcs_get_default(), base, piece.characters[i], &composed);
    if (together) base = composed;
  }
  return apart || (together && typeface_has(face, base));
}

// The first typeface that covers the characters, or -1.
static int first_covering(const font *styled, uint32_t variation, int32_t first, int32_t end) {
  const typeface *face;
  for (int index = 0; (face = font_face(styled, variation, index)); index++)
    if (covers(face, first, end)) return index;
  return -1;
}

// Gives each letter, with its marks, one typeface.
static brasa_status choose_faces(void) {
  for (int32_t first = 0, end; first < piece.count; first = end) {
    for (end = first + 1; end < piece.count && piece.facts[end].role != ROLE_BASE;) end++;
    character_facts *base = &piece.facts[first];
    const font *styled = font_get(passage_font(piece.text, base->span));
    if (!styled) return 0;
    uint32_t variation = variation_of(piece.text, base->span);
    int face = base->role >= ROLE_FORMAT ? 0 : first_covering(styled, variation, first, end);
    if (face < 0) face = first_covering(styled, variation, first, first + 1);
    if (face < 0 && base->kind < KIND_SPACE) {
      piece.characters[first] = REPLACEMENT;
      face = first_covering(styled, variation, first, first + 1);
    }
    base->face = (uint8_t)(face < 0 ? 0 : face);
    for (int32_t i = first + 1; i < end; i++) {
      piece.facts[i].face = base->face;
      piece.facts[i].span = base->span;
    }
  }
  return BRASA_OK;
}

static brasa_status add_run(int32_t first, int32_t end, glyph_list *glyphs) {
  const character_facts *head = &piece.facts[first];
  const font *styled = font_get(passage_font(piece.text, head->span));
  const typeface *face = styled ? font_face(styled, variation_of(piece.text, head->span), head->face) : NULL;
  if (!face) return 0;
  uint8_t level = (uint8_t)piece.levels[first];
  hb_buffer_t *shaped = shaper_run(face, piece.characters, piece.count, first, end - first, head->script, level & 1,
                                   styled->look.ligatures);
  unsigned count;
  const hb_glyph_info_t *found = hb_buffer_get_glyph_infos(shaped, &count);
  const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(shaped, NULL);
  if ((int64_t)glyphs->count + count > 2 * BRASA_TEXT_SIZE_LIMIT) return fail("the text has too many glyphs");
  if (!array_reserve(*glyphs, (int64_t)glyphs->count + count)) return 0;
  float unit = font_size(styled) / face->units;
  for (unsigned i = 0; i < count; i++) {
    const character_facts *facts = &piece.facts[found[i].cluster];
    bool starts = i == 0 || found[i].cluster != found[i - 1].cluster;
    bool ends = i + 1 == count || found[i].cluster != found[i + 1].cluster;
    bool spaced = ends && level % 2 == 0 && facts->role == ROLE_BASE; // spacing would tear joined letters apart
    glyphs->items[glyphs->count++] = (placed_glyph){
        .y = (float)-places[i].y_offset * unit,
        .advance = (float)places[i].x_advance * unit + (spaced ? (float)styled->look.letter_spacing : 0),
        .offset = (float)places[i].x_offset * unit,
        .byte = facts->byte,
        .id = (uint16_t)(found[i].codepoint < face->glyph_count ? found[i].codepoint : 0),
        .span = facts->span,
        .face = head->face,
        .level = level,
        .kind = facts->kind,
        .flags = (starts ? GLYPH_STARTS_LETTER : 0) | (spaced ? GLYPH_SPACED : 0),
    };
  }
  return BRASA_OK;
}

static bool share_run(int32_t first, int32_t second) {
  const character_facts *one = &piece.facts[first], *other = &piece.facts[second];
  return one->face == other->face && one->script == other->script && piece.levels[first] == piece.levels[second] &&
         shape_alike(piece.text, one->span, other->span);
}

// Where the piece that begins at `start` ends: after a space if there is one, and never inside a character.
static int32_t end_of_piece(const char *bytes, int32_t start, int32_t end) {
  if (end - start <= PIECE_LIMIT) return end;
  end = start + PIECE_LIMIT;
  for (int32_t at = end; at > start + PIECE_LIMIT / 2; at--)
    if (bytes[at - 1] == ' ') return at;
  for (int i = 0; i < 3 && (bytes[end] & 0xc0) == 0x80; i++) end--;
  return end;
}

// Shapes from the tables, in room that is already there. Gives false, and adds nothing, if they do not serve.
static bool add_plain(const passage *text, int32_t start, int32_t end, int32_t span, glyph_list *glyphs) {
  int32_t count = glyphs->count;
  while (start < end) {
    int32_t last = span = passage_span_at(text, span, start);
    while (last < text->span_count - 1 && text->spans[last].end < end && shape_alike(text, span, last + 1)) last++;
    int32_t stop = last < text->span_count - 1 && text->spans[last].end < end ? text->spans[last].end : end;
    const font *styled = font_get(passage_font(text, span));
    float width;
    placed_glyph *added = glyphs->items + count;
    int32_t more =
        styled ? plain_shape(styled, variation_of(text, span), text->bytes + start, stop - start, added, &width) : -1;
    if (more < 0) return false;
    for (int32_t i = 0; (start > 0 || text->span_count > 1) && i < more; i++) {
      added[i].byte += start;
      span = passage_span_at(text, span, added[i].byte);
      added[i].span = (uint16_t)span;
    }
    count += more;
    start = stop;
  }
  glyphs->count = count;
  return true;
}

brasa_status shaping_add_paragraph(const passage *text, int32_t start, int32_t end, int32_t span, glyph_list *glyphs,
                                   bool *right_to_left) {
  *right_to_left = false;
  if (!array_reserve(*glyphs, (int64_t)glyphs->count + end - start)) return 0;
  if (add_plain(text, start, end, span, glyphs)) return BRASA_OK;

  FriBidiParType direction = FRIBIDI_PAR_ON;
  piece.text = text;
  for (int32_t stop; start < end; start = stop) {
    stop = end_of_piece(text->bytes, start, end);
    span = passage_span_at(text, span, start);
    decode(start, stop, span);
    if (!find_levels(&direction) || !choose_faces()) return 0;
    for (int32_t first = 0, next; first < piece.count; first = next) {
      for (next = first + 1; next < piece.count && share_run(first, next);) next++;
      if (!add_run(first, next, glyphs)) return 0;
    }
  }
  *right_to_left = direction == FRIBIDI_PAR_RTL;
  return BRASA_OK;
}
