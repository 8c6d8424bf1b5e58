#include "text/sheet.h"

#include <string.h>

#include "brasa/image.h"
#include "core/array.h"
#include "core/error.h"
#include "gfx/pixels.h"

// HarfBuzz shares a pair's kerning between its two glyphs, so a pixel is an even number of units.
enum { UNITS_PER_PIXEL = 2 };

typedef struct {
  int32_t character, page, x, y, width, height, left, top, advance;
} sheet_glyph;

typedef struct {
  int32_t first, second, amount;
} kerning_pair;

struct sheet {
  ARRAY(pixels) pages;
  ARRAY(sheet_glyph) glyphs; // by character; the shaper's glyph N is item N - 1
  ARRAY(kerning_pair) pairs; // by both characters
};

static int compare(int32_t first, int32_t second) { return (first > second) - (first < second); }

static int compare_glyphs(const void *first, const void *second) {
  return compare(((const sheet_glyph *)first)->character, ((const sheet_glyph *)second)->character);
}

static int compare_pairs(const void *first, const void *second) {
  const kerning_pair *one = first, *other = second;
  return one->first != other->first ? compare(one->first, other->first) : compare(one->second, other->second);
}

static const sheet_glyph *glyph_at(const struct sheet *from, uint32_t glyph) {
  static const sheet_glyph NONE = {0};
  return glyph >= 1 && glyph <= (uint32_t)from->glyphs.count ? &from->glyphs.items[glyph - 1] : &NONE;
}

static hb_bool_t find_glyph(hb_font_t *font, void *data, hb_codepoint_t character, hb_codepoint_t *glyph, void *user) {
  (void)font, (void)user;
  const struct sheet *from = data;
  const sheet_glyph wanted = {.character = (int32_t)character};
  const sheet_glyph *found =
      bsearch(&wanted, from->glyphs.items, (size_t)from->glyphs.count, sizeof wanted, compare_glyphs);
  *glyph = found ? (hb_codepoint_t)(found - from->glyphs.items) + 1 : 0;
  return found != NULL;
}

static hb_position_t find_advance(hb_font_t *font, void *data, hb_codepoint_t glyph, void *user) {
  (void)font, (void)user;
  return glyph_at(data, glyph)->advance * UNITS_PER_PIXEL;
}

static hb_position_t find_kerning(hb_font_t *font, void *data, hb_codepoint_t left, hb_codepoint_t right, void *user) {
  (void)font, (void)user;
  const struct sheet *from = data;
  if (from->pairs.count == 0) return 0;
  const kerning_pair wanted = {glyph_at(from, left)->character, glyph_at(from, right)->character, 0};
  const kerning_pair *found =
      bsearch(&wanted, from->pairs.items, (size_t)from->pairs.count, sizeof wanted, compare_pairs);
  return found ? found->amount * UNITS_PER_PIXEL : 0;
}

static hb_font_t *create_shaper(struct sheet *from, int32_t size) {
  hb_face_t *no_tables = hb_face_builder_create();
  hb_font_t *shaper = hb_font_create(no_tables);
  hb_font_funcs_t *functions = hb_font_funcs_create();
  hb_font_funcs_set_nominal_glyph_func(functions, find_glyph, NULL, NULL);
  hb_font_funcs_set_glyph_h_advance_func(functions, find_advance, NULL, NULL);
  hb_font_funcs_set_glyph_h_kerning_func(functions, find_kerning, NULL, NULL);
  hb_font_set_funcs(shaper, functions, from, NULL);
  hb_font_set_scale(shaper, size * UNITS_PER_PIXEL, size * UNITS_PER_PIXEL);
  hb_font_funcs_destroy(functions);
  hb_face_destroy(no_tables);
  return shaper;
}

// A page with no transparency at all is light glyphs on black.
static void make_black_clear(pixels *page) {
  size_t size = (size_t)page->width * (size_t)page->height * 4;
  for (size_t i = 3; i < size; i += 4)
    if (page->bytes[i] != 255) return;
  for (uint8_t *pixel = page->bytes; pixel < page->bytes + size; pixel += 4) {
    pixel[3] = pixel[0] > pixel[1] ? pixel[0] : pixel[1];
    if (pixel[2] > pixel[3]) pixel[3] = pixel[2];
  }
  pixels_unpremultiply(page);
}

static brasa_status load_pages(struct sheet *into, const sheet_source *source) {
  const char *path = source->pages, *end;
  int64_t area = 0;
  for (; (end = memchr(path, 0, source->pages_size - (size_t)(path - source->pages))); path = end + 1) {
    if (into->pages.count == BRASA_SHEET_PAGE_LIMIT) return fail("it has more than %d pages", BRASA_SHEET_PAGE_LIMIT);
    pixels page;
    if (!array_reserve(into->pages, into->pages.count + 1) || !pixels_load(path, &page)) return 0;
    into->pages.items[into->pages.count++] = page;
    area += (int64_t)page.width * page.height;
    if (area > BRASA_IMAGE_PIXEL_LIMIT) return fail("its pages have more than %d pixels", BRASA_IMAGE_PIXEL_LIMIT);
    make_black_clear(&page);
  }
  return BRASA_OK;
}

static bool within(int32_t value, int32_t lowest) { return value >= lowest && value <= BRASA_SHEET_SIDE_LIMIT; }

static brasa_status add_glyph(struct sheet *into, sheet_glyph added, int32_t baseline) {
  const int32_t least = -BRASA_SHEET_SIDE_LIMIT;
  if (!within(added.width, 0) || !within(added.height, 0) || !within(added.left, least) || !within(added.top, least) ||
      !within(added.advance, least))
    return fail("character %d has a negative size, or a measurement past %d", added.character, BRASA_SHEET_SIDE_LIMIT);
  if (added.page < 0 || added.page >= into->pages.count)
    return fail("character %d is on page %d, which does not exist", added.character, added.page);
  const pixels *page = &into->pages.items[added.page];
  if (added.width == 0 || added.height == 0)
    added.width = added.height = 0;
  else if (added.x < 0 || added.y < 0 || added.x > page->width - added.width || added.y > page->height - added.height)
    return fail("character %d does not lie inside its %dx%d image", added.character, page->width, page->height);
  added.top -= baseline;
  return array_push(into->glyphs, added);
}

static brasa_status read_tables(struct sheet *into, const sheet_source *source) {
  int32_t count = source->glyphs_count / 9;
  if (count < 1 || count > BRASA_SHEET_GLYPH_LIMIT)
    return fail("it must have from 1 to %d characters, not %d", BRASA_SHEET_GLYPH_LIMIT, count);
  for (int32_t i = 0; i < count; i++) {
    sheet_glyph added;
    memcpy(&added, source->glyphs + i * 9, sizeof added);
    if (!add_glyph(into, added, source->metrics.baseline)) return 0;
  }
  qsort(into->glyphs.items, (size_t)count, sizeof(sheet_glyph), compare_glyphs);
  for (int32_t i = 0; i + 3 <= source->kerning_count; i += 3) {
    kerning_pair pair = {source->kerning[i], source->kerning[i + 1], source->kerning[i + 2]};
    if (!within(pair.amount, -BRASA_SHEET_SIDE_LIMIT))
      return fail("the kerning of characters %d and %d is past %d", pair.first, pair.second, BRASA_SHEET_SIDE_LIMIT);
    if (!array_push(into->pairs, pair)) return 0;
  }
  if (into->pairs.count) qsort(into->pairs.items, (size_t)into->pairs.count, sizeof(kerning_pair), compare_pairs);
  return BRASA_OK;
}

brasa_status sheet_load(typeface *face, const sheet_source *source) {
  const brasa_sheet_metrics *metrics = &source->metrics;
  if (!within(metrics->size, 1) || !within(metrics->line_height, 1) || !within(metrics->baseline, 0))
    return fail("its size, line height and baseline must lie from 1 to %d", BRASA_SHEET_SIDE_LIMIT);
  face->sheet = calloc(1, sizeof *face->sheet);
  if (!face->sheet) return fail("out of memory");
  if (!load_pages(face->sheet, source) || !read_tables(face->sheet, source)) return 0;

  face->shaper = create_shaper(face->sheet, metrics->size);
  face->glyph_count = (uint32_t)face->sheet->glyphs.count + 1;
  face->own_size = (float)metrics->size;
  face->units = face->own_size * UNITS_PER_PIXEL;
  face->ascent = (float)metrics->baseline / face->own_size;
  face->descent = (float)(metrics->line_height - metrics->baseline) / face->own_size;
  hb_codepoint_t capital;
  find_glyph(NULL, face->sheet, 'H', &capital, NULL);
  int32_t rise = capital ? -glyph_at(face->sheet, capital)->top : metrics->baseline;
  face->cap_height = (float)(rise > 0 ? rise : 1) / face->own_size;
  return BRASA_OK;
}

void sheet_free(struct sheet *freed) {
  if (!freed) return;
  for (int32_t i = 0; i < freed->pages.count; i++) free(freed->pages.items[i].bytes);
  array_free(freed->pages);
  array_free(freed->glyphs);
  array_free(freed->pairs);
  free(freed);
}

static const uint8_t *pixel_of(const struct sheet *from, const sheet_glyph *glyph, int x, int y) {
  const pixels *page = &from->pages.items[glyph->page];
  return page->bytes + ((size_t)(glyph->y + y) * (size_t)page->width + (size_t)(glyph->x + x)) * 4;
}

brasa_status sheet_rasterise(const struct sheet *from, uint32_t glyph, mask *result) {
  const sheet_glyph *found = glyph_at(from, glyph);
  *result = (mask){found->left, found->top, found->width, found->height, NULL};
  if (!mask_allocate(result)) return 0;
  for (int y = 0; y < found->height; y++)
    for (int x = 0; x < found->width; x++)
      result->cover[y * found->width + x] = (float)pixel_of(from, found, x, y)[3] / 255;
  return BRASA_OK;
}

brasa_color sheet_color(const struct sheet *from, uint32_t glyph, int x, int y) {
  const sheet_glyph *found = glyph_at(from, glyph);
  x -= found->left;
  y -= found->top;
  if (x < 0 || y < 0 || x >= found->width || y >= found->height) return 0xffffffff;
  const uint8_t *pixel = pixel_of(from, found, x, y);
  return 0xff000000 | (uint32_t)(pixel[2] << 16 | pixel[1] << 8 | pixel[0]);
}

brasa_status brasa_typeface_page_size(const char *path, int32_t *width, int32_t *height) {
  pixels page;
  if (!pixels_load(path, &page)) return 0;
  free(page.bytes);
  *width = page.width;
  *height = page.height;
  return BRASA_OK;
}
