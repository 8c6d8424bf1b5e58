#include "text/layout.h"

#include <math.h>
#include <string.h>

#include "text/breaks.h"
#include "text/font.h"

// A text wrapped at its own measured width stays whole, in spite of rounding.
static const double WRAP_SLACK = 1.0 / 256;
enum { TAB_STOP_IN_EMS = 2 };

typedef struct {
  const passage *text;
  text_layout *made;
  double wrap, tab_stop, bottom;
  int32_t span; // that of the paragraph's start
} typesetter;

// Shaping has found every span's font.
static font *font_of(const typesetter *setter, int32_t span) { return font_get(passage_font(setter->text, span)); }

static float spacing_after(const typesetter *setter, const placed_glyph *glyph) {
  return glyph->flags & GLYPH_SPACED ? (float)font_of(setter, glyph->span)->look.letter_spacing : 0;
}

// The last place after `first` and up to `overflow` where a line may end: between words, or else between letters. It
// is `first` if they are all one letter.
static int32_t last_break(const placed_glyph *glyphs, int32_t first, int32_t overflow) {
  int32_t letter_start = first;
  for (int32_t i = overflow; i > first; i--) {
    if (!(glyphs[i].flags & GLYPH_STARTS_LETTER)) continue;
    if (break_is_allowed(glyphs[i - 1].kind, glyphs[i].kind)) return i;
    if (letter_start == first) letter_start = i;
  }
  return letter_start;
}

// The end of the line that starts at `first`. It holds at least one letter.
static int32_t end_of_line(const typesetter *setter, int32_t first, int32_t end) {
  placed_glyph *glyphs = setter->made->glyphs.items;
  const double wrap = setter->wrap;
  double x = 0;
  for (int32_t i = first; i < end; i++) {
    placed_glyph *glyph = &glyphs[i];
    if (glyph->kind == KIND_TAB && glyph->flags & GLYPH_STARTS_LETTER)
      glyph->advance = (float)((floor(x / setter->tab_stop + WRAP_SLACK) + 1) * setter->tab_stop - x);
    x += glyph->advance;
    if (__builtin_expect(x <= wrap, 1) || glyph->kind >= KIND_SPACE || x - spacing_after(setter, glyph) <= wrap)
      continue;
    int32_t found = last_break(glyphs, first, i);
    if (found > first) return found;
  }
  return end;
}

static void reverse(placed_glyph *first, placed_glyph *last) {
  for (; first < last; first++, last--) {
    placed_glyph kept = *first;
    *first = *last;
    *last = kept;
  }
}

// From the order of reading to that of the screen: rule L2 of Unicode's bidirectional algorithm.
static void reorder(placed_glyph *glyphs, int32_t count, uint8_t deepest) {
  for (uint8_t level = deepest; level > 0; level--) {
    for (int32_t first = 0, end; first < count; first = end + 1) {
      for (end = first; end < count && glyphs[end].level >= level;) end++;
      if (end > first) reverse(&glyphs[first], &glyphs[end - 1]);
    }
  }
}

// Spaces at the end of a line take no room where it wraps, or where they would stick out.
static void hang_spaces(const typesetter *setter, const text_line *line) {
  placed_glyph *glyphs = setter->made->glyphs.items;
  int32_t spaces = line->end;
  while (spaces > line->first && glyphs[spaces - 1].kind >= KIND_SPACE) spaces--;
  double x = 0;
  for (int32_t i = line->first; !line->wrapped && spaces < line->end && i < spaces; i++) x += glyphs[i].advance;
  for (int32_t i = spaces; i < line->end; i++) {
    x += glyphs[i].advance;
    glyphs[i].level = line->right_to_left;
    if (!line->wrapped && x - spacing_after(setter, &glyphs[i]) <= setter->wrap) continue;
    glyphs[i].advance = glyphs[i].offset = 0;
    glyphs[i].flags &= (uint8_t)~GLYPH_SPACED;
  }
}

// Places a line's glyphs, gathers them into runs, and finds its width and how far it reaches.
static brasa_status place(typesetter *setter, text_line *line, line_reach *reach) {
  text_layout *made = setter->made;
  placed_glyph *glyphs = made->glyphs.items;
  double x = 0;
  for (int32_t first = line->first, end; first < line->end; first = end) {
    uint16_t span = glyphs[first].span;
    uint8_t face = glyphs[first].face;
    for (end = first; end < line->end && glyphs[end].span == span && glyphs[end].face == face; end++) {
      glyphs[end].x = (float)x + glyphs[end].offset;
      x += glyphs[end].advance;
    }
    line_reach own = font_reach(font_of(setter, span));
    *reach = first == line->first ? own : (line_reach){fmaxf(own.above, reach->above), fmaxf(own.below, reach->below)};
    if (!array_push(made->runs, (text_run){first, end - first, made->lines.count})) return 0;
  }
  int32_t last = line->end - 1;
  while (last > line->first && glyphs[last].advance == 0) last--;
  line->width = last < line->first ? 0 : fmaxf((float)x - spacing_after(setter, &glyphs[last]), 0);
  return BRASA_OK;
}

static brasa_status add_line(typesetter *setter, text_line line) {
  text_layout *made = setter->made;
  placed_glyph *glyphs = made->glyphs.items;
  font *styled = font_of(setter, setter->span);
  if (!styled) return 0;
  hang_spaces(setter, &line);
  uint8_t deepest = 0;
  int32_t letters = made->letters;
  for (int32_t i = line.first; i < line.end; i++) {
    letters += glyphs[i].flags & GLYPH_STARTS_LETTER;
    glyphs[i].letter = letters - 1;
    if (glyphs[i].level > deepest) deepest = glyphs[i].level;
  }
  made->letters = letters;
  if (deepest) reorder(glyphs + line.first, line.end - line.first, deepest);
  line_reach reach = font_reach(styled);
  if (!place(setter, &line, &reach)) return 0;
  line.top = (float)setter->bottom;
  line.baseline = (float)(setter->bottom + reach.above);
  setter->bottom += reach.above + reach.below;
  made->height = line.bottom = (float)setter->bottom;
  made->width = fmaxf(made->width, line.width);
  return array_push(made->lines, line);
}

static brasa_status add_paragraph(typesetter *setter, int32_t start, int32_t end) {
  glyph_list *glyphs = &setter->made->glyphs;
  text_line line = {.end = glyphs->count, .end_byte = start};
  setter->span = passage_span_at(setter->text, setter->span, start);
  if (!shaping_add_paragraph(setter->text, start, end, setter->span, glyphs, &line.right_to_left)) return 0;
  do {
    line.first = line.end;
    line.start_byte = line.end_byte;
    line.end = end_of_line(setter, line.first, glyphs->count);
    line.wrapped = line.end < glyphs->count;
    line.end_byte = line.wrapped ? glyphs->items[line.end].byte : end;
    if (!add_line(setter, line)) return 0;
  } while (line.wrapped);
  return BRASA_OK;
}

brasa_status layout_make(const passage *text, float wrap, text_layout *made) {
  const font *styled = font_get(text->font);
  if (!styled) return 0;
  typesetter setter = {text, made, wrap + WRAP_SLACK, font_size(styled) * TAB_STOP_IN_EMS, 0, 0};
  made->glyphs.count = made->lines.count = made->runs.count = made->letters = 0;
  made->width = 0;
  for (int32_t start = 0;; made->letters++) {
    const char *newline = memchr(text->bytes + start, '\n', (size_t)(text->size - start));
    if (!newline) return add_paragraph(&setter, start, text->size);
    int32_t end = (int32_t)(newline - text->bytes);
    if (!add_paragraph(&setter, start, end > start && newline[-1] == '\r' ? end - 1 : end)) return 0;
    start = end + 1;
  }
}

float layout_indent(float width, bool right_to_left, float box, brasa_align align, brasa_align styled) {
  if (align == BRASA_ALIGN_AUTO) align = styled;
  if (align == BRASA_ALIGN_AUTO && right_to_left && isfinite(box)) align = BRASA_ALIGN_RIGHT;
  float spare = (isfinite(box) ? box : 0) - width;
  return align == BRASA_ALIGN_RIGHT ? spare : align == BRASA_ALIGN_CENTER ? spare / 2 : 0;
}
