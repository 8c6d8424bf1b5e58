// SDL2_ttf draws characters, but shaping gives glyphs, and many of those stand for no character. So it is handed a copy
// of the font whose character map also gives each glyph a private-use code point.
#include "text/outlines.h"

#include <SDL_ttf.h>
#include <math.h>

#include "core/array.h"
#include "core/error.h"

enum { FIRST_GLYPH_CHARACTER = 0xf0000, POINTS_PER_INCH = 72, LARGEST_GLYPH_IN_EMS = 6 };

struct rasteriser {
  hb_blob_t *file;
  TTF_Font *font;
  unsigned dots_across, dots_down;
};

// A `cmap` table with one subtable of format 12. The font's own characters stay, since hinting measures some of them.
static hb_blob_t *character_map(const typeface *face) {
  enum { HEADER_WORDS = 7 };
  hb_set_t *characters = hb_set_create();
  hb_face_collect_unicodes(hb_font_get_face(face->shaper), characters);
  uint32_t *words = calloc(HEADER_WORDS + 3 * ((size_t)hb_set_get_population(characters) + 1), sizeof *words);
  uint32_t count = HEADER_WORDS;
  hb_codepoint_t character = HB_SET_VALUE_INVALID, glyph;
  while (words && hb_set_next(characters, &character) && character < FIRST_GLYPH_CHARACTER) {
    if (!hb_font_get_nominal_glyph(face->shaper, character, &glyph) || glyph >= face->glyph_count) continue;
    words[count] = words[count + 1] = character;
    words[count + 2] = glyph;
    count += 3;
  }
  hb_set_destroy(characters);
  if (!words) return hb_blob_get_empty();
  words[count] = FIRST_GLYPH_CHARACTER;
  words[count + 1] = FIRST_GLYPH_CHARACTER + face->glyph_count - 1;
  count += 3;
  // One subtable, for Windows and all of Unicode, 12 bytes in; then its format, length, language and groups.
  const uint32_t header[HEADER_WORDS] = {1, 3 << 16 | 10, 12, 12 << 16, (count - 3) * 4, 0, (count - HEADER_WORDS) / 3};
  for (uint32_t i = 0; i < count; i++) words[i] = SDL_SwapBE32(i < HEADER_WORDS ? header[i] : words[i]);
  return hb_blob_create((const char *)words, count * 4, HB_MEMORY_MODE_READONLY, words, free);
}

// The font with that map, and with only the tables that outlines need, so that SDL2_ttf shapes nothing again.
static hb_blob_t *indexed_copy(const typeface *face) {
  static const char TABLES[][5] = {"head", "hhea", "hmtx", "maxp", "name", "OS/2", "post", "glyf", "loca",
                                   "cvt ", "fpgm", "prep", "CFF ", "CFF2", "fvar", "gvar", "cmap"};
  hb_face_t *builder = hb_face_builder_create();
  for (size_t i = 0; i < sizeof TABLES / sizeof *TABLES; i++) {
    hb_tag_t tag = hb_tag_from_string(TABLES[i], 4);
    hb_blob_t *table = tag == HB_TAG('c', 'm', 'a', 'p') ? character_map(face)
                                                         : hb_face_reference_table(hb_font_get_face(face->shaper), tag);
    if (hb_blob_get_length(table) > 0) hb_face_builder_add_table(builder, tag, table);
    hb_blob_destroy(table);
  }
  hb_blob_t *copy = hb_face_reference_blob(builder);
  hb_face_destroy(builder);
  return copy;
}

brasa_status outlines_open(typeface *face) {
  if (face->rasteriser) return BRASA_OK;
  struct rasteriser *opened = calloc(1, sizeof *opened);
  if (!opened || TTF_Init() != 0) {
    free(opened);
    return fail("cannot start SDL2_ttf: %s", TTF_GetError());
  }
  face->rasteriser = opened;
  opened->file = indexed_copy(face);
  unsigned size;
  const char *bytes = hb_blob_get_data(opened->file, &size);
  opened->font = TTF_OpenFontRW(SDL_RWFromConstMem(bytes, (int)size), 1, 16);
  if (opened->font) return BRASA_OK;
  outlines_close(face);
  return fail("the font is damaged");
}

void outlines_close(typeface *face) {
  if (!face->rasteriser) return;
  TTF_CloseFont(face->rasteriser->font);
  hb_blob_destroy(face->rasteriser->file);
  free(face->rasteriser);
  face->rasteriser = NULL;
  TTF_Quit();
}

// SDL2_ttf takes whole points, so the size is one point at a resolution that gives the pixels wanted.
static bool set_size(struct rasteriser *with, float size, int columns, bool hinted) {
  unsigned down = (unsigned)lroundf(size * POINTS_PER_INCH), across = down * (unsigned)columns;
  int hinting = hinted ? TTF_HINTING_LIGHT : TTF_HINTING_NONE;
  if (TTF_GetFontHinting(with->font) != hinting) TTF_SetFontHinting(with->font, hinting);
  if (across == with->dots_across && down == with->dots_down) return true;
  bool set = TTF_SetFontSizeDPI(with->font, 1, across, down) == 0;
  with->dots_across = set ? across : 0;
  with->dots_down = down;
  return set;
}

static bool is_sound(TTF_Font *font, float size, int columns, int left, int right, int bottom, int top, int advance) {
  int reach = (int)(size * LARGEST_GLYPH_IN_EMS) + 2;
  return left < right && bottom < top && left > -reach * columns && right < reach * columns && bottom > -reach &&
         top < reach && abs(advance) < reach * columns && abs(TTF_FontAscent(font)) < reach &&
         TTF_FontHeight(font) < reach;
}

brasa_status outlines_rasterise(typeface *face, uint32_t glyph, float size, int columns, bool hinted, mask *result) {
  *result = (mask){0};
  if (!outlines_open(face)) return 0;
  TTF_Font *font = face->rasteriser->font;
  uint32_t character = FIRST_GLYPH_CHARACTER + glyph;
  int left, right, bottom, top, advance;
  bool sound = set_size(face->rasteriser, size, columns, hinted) &&
               TTF_GlyphMetrics32(font, character, &left, &right, &bottom, &top, &advance) == 0 &&
               is_sound(font, size, columns, left, right, bottom, top, advance);
  // Each pixel of a shaded glyph is its cover, as an index into a palette.
  SDL_Color white = {255, 255, 255, 255}, black = {0, 0, 0, 255};
  SDL_Surface *drawn = sound ? TTF_RenderGlyph32_Shaded(font, character, white, black) : NULL;
  if (!drawn) return BRASA_OK;

  // The surface is a line's box, widened to hold the glyph.
  int origin_x = SDL_max(-left, 0), origin_y = SDL_max(top, TTF_FontAscent(font));
  int first_row = SDL_clamp(origin_y - top - 1, 0, drawn->h), end_row = SDL_clamp(origin_y - bottom + 1, 0, drawn->h);
  *result = (mask){-origin_x, first_row - origin_y, drawn->w, end_row - first_row, NULL};
  brasa_status status = mask_allocate(result);
  for (int y = 0; status && y < result->height; y++) {
    const uint8_t *row = (const uint8_t *)drawn->pixels + (y + first_row) * drawn->pitch;
    for (int x = 0; x < result->width; x++) result->cover[y * result->width + x] = (float)row[x] / 255;
  }
  SDL_FreeSurface(drawn);
  return status;
}
