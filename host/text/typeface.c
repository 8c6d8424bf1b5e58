#include "text/typeface.h"

#include <hb-ot.h>

#include "brasa/embedded.h"
#include "core/files.h"
#include "core/lifetime.h"
#include "core/numbers.h"
#include "core/pool.h"
#include "text/outlines.h"
#include "text/sheet.h"

static const char *const BUILT_IN_FILES[] = {"fonts/DejaVuSans.ttf", "fonts/DejaVuSans-Bold.ttf",
                                             "fonts/DejaVuSansMono.ttf"};
enum { BUILT_IN_COUNT = sizeof BUILT_IN_FILES / sizeof *BUILT_IN_FILES };

uint32_t typefaces_version = 1;
static pool typefaces = POOL("typeface", typeface *);
static brasa_typeface built_in[BUILT_IN_COUNT];

static void empty(typeface *face) {
  outlines_close(face);
  hb_font_destroy(face->shaper);
  sheet_free(face->sheet);
  for (int i = 0; i < PLAIN_LIMIT; i++) free(face->plain[i].steps);
}

static void destroy(void *item) {
  typeface *face = *(typeface **)item;
  empty(face);
  free(face);
}

static void destroy_all(void) {
  pool_clear(&typefaces, destroy);
  typefaces_version++;
}

static typeface *allocate(void) {
  static uint32_t serial;
  typeface *face = calloc(1, sizeof *face);
  if (face)
    face->serial = ++serial;
  else
    error_set("out of memory");
  return face;
}

// Gives a typeface a handle if it was `filled`, and frees it otherwise.
static brasa_typeface keep(typeface *face, brasa_status filled) {
  brasa_typeface handle = 0;
  typeface **kept = filled ? pool_add(&typefaces, &handle) : NULL;
  if (kept)
    *kept = face;
  else if (face)
    destroy(&face);
  lifetime_on_end_game(destroy_all);
  return handle;
}

static bool has_table(hb_face_t *file, const char *name) {
  hb_blob_t *table = hb_face_reference_table(file, hb_tag_from_string(name, -1));
  bool present = hb_blob_get_length(table) > 0;
  hb_blob_destroy(table);
  return present;
}

// Reads the measurements of a font file, which this takes over.
static brasa_status fill(typeface *face, hb_blob_t *contents) {
  hb_face_t *file = hb_face_create(contents, 0);
  face->shaper = hb_font_create(file);
  hb_blob_destroy(contents);
  hb_face_destroy(file); // the shaper still holds it
  face->glyph_count = hb_face_get_glyph_count(file);
  if (face->glyph_count == 0) return fail("not a TrueType or OpenType font, or a damaged one");
  if (!has_table(file, "glyf") && !has_table(file, "CFF ") && !has_table(file, "CFF2"))
    return fail("the font has no outlines");

  hb_font_extents_t line;
  hb_glyph_extents_t capital;
  hb_codepoint_t glyph;
  hb_font_get_extents_for_direction(face->shaper, HB_DIRECTION_LTR, &line);
  face->units = (float)hb_face_get_upem(file);
  face->ascent = clampf((float)line.ascender / face->units, 0.1F, 4);
  face->descent = clampf((float)-line.descender / face->units, 0, 4);
  face->gap = clampf((float)line.line_gap / face->units, 0, 4);
  bool has_capital =
      hb_font_get_nominal_glyph(face->shaper, 'H', &glyph) && hb_font_get_glyph_extents(face->shaper, glyph, &capital);
  face->cap_height = has_capital ? clampf((float)capital.y_bearing / face->units, 0.1F, 4) : face->ascent * 0.8F;
  face->bold = hb_style_get_value(face->shaper, HB_STYLE_TAG_WEIGHT) >= 600;
  face->italic = hb_style_get_value(face->shaper, HB_STYLE_TAG_ITALIC) != 0 ||
                 hb_style_get_value(face->shaper, HB_STYLE_TAG_SLANT_ANGLE) != 0;
  return BRASA_OK;
}

brasa_typeface brasa_typeface_built_in(brasa_built_in_font name) {
  if (pool_find(&typefaces, built_in[name])) return built_in[name];
  size_t size = 0;
  const char *bytes = brasa_embedded_read(BUILT_IN_FILES[name], &size);
  typeface *face = allocate();
  brasa_status filled = face && fill(face, hb_blob_create(bytes, (unsigned)size, HB_MEMORY_MODE_READONLY, NULL, NULL));
  return built_in[name] = keep(face, filled);
}

brasa_typeface brasa_typeface_load(const char *path) {
  size_t size;
  typeface *face = allocate();
  char *bytes = face ? files_load(path, &size) : NULL;
  if (!bytes) return keep(face, 0);
  hb_blob_t *contents = hb_blob_create(bytes, (unsigned)size, HB_MEMORY_MODE_READONLY, bytes, free);
  return keep(face, (fill(face, contents) && outlines_open(face)) || fail("%s: %s", path, brasa_core_error()));
}

brasa_typeface brasa_typeface_load_sheet(const brasa_sheet_metrics *metrics, const char *pages, size_t pages_size,
                                         const int32_t *glyphs, int32_t glyphs_count, const int32_t *kerning,
                                         int32_t kerning_count) {
  typeface *face = allocate();
  sheet_source source = {*metrics, pages, pages_size, glyphs, glyphs_count, kerning, kerning_count};
  return keep(face, face && sheet_load(face, &source));
}

brasa_status brasa_typeface_replace(brasa_typeface target, brasa_typeface source) {
  typeface *old = typeface_get(target), *fresh = typeface_get(source);
  if (!old || !fresh) return 0;
  if (old == fresh) return BRASA_OK;
  empty(old);
  *old = *fresh;
  free(fresh);
  pool_remove(&typefaces, source);
  typefaces_version++;
  return BRASA_OK;
}

typeface *typeface_get(brasa_typeface handle) {
  typeface **found = pool_get(&typefaces, handle);
  return found ? *found : NULL;
}

typeface *typeface_last_resort(void) {
  brasa_typeface handle = brasa_typeface_built_in(BRASA_BUILT_IN_FONT_SANS);
  return handle ? typeface_get(handle) : NULL;
}

bool typeface_has(const typeface *face, uint32_t character) {
  hb_codepoint_t glyph;
  return hb_font_get_nominal_glyph(face->shaper, character, &glyph) && glyph != 0;
}
