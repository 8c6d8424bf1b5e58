#include "text/font.h"

#include <math.h>
#include <string.h>

#include "core/lifetime.h"
#include "core/pool.h"

// Below this size a unit is not a pixel, so lines are not rounded to whole units.
enum { SMALLEST_ROUNDED_SIZE = 4 };

static pool fonts = POOL("font", font);
static brasa_font default_font;
static typeface *fallbacks[BRASA_FALLBACK_LIMIT];
static int32_t fallback_count;

static void destroy_all(void) {
  pool_clear(&fonts, NULL);
  fallback_count = 0;
  pen.font = 0;
}

static brasa_status find_faces(const brasa_typeface *handles, int32_t count, int32_t before, typeface **found) {
  if (count < before) return fail("a font needs a typeface for each of the %d members of its family", before);
  if (count - before > BRASA_FALLBACK_LIMIT)
    return fail("there can be at most %d fallback fonts", BRASA_FALLBACK_LIMIT);
  for (int32_t i = 0; i < count; i++) {
    found[i] = typeface_get(handles[i]);
    if (!found[i]) return 0;
  }
  lifetime_on_end_game(destroy_all);
  return BRASA_OK;
}

brasa_font brasa_font_create(const brasa_typeface *faces, int32_t faces_count, const brasa_color *fill,
                             int32_t fill_count, const brasa_font_look *look) {
  if (fill_count < 1 || fill_count > BRASA_GRADIENT_LIMIT)
    return fail("a fill has from 1 to %d colours, not %d", BRASA_GRADIENT_LIMIT, fill_count);
  font made = {.look = *look, .fallback_count = faces_count - FAMILY_SIZE, .fill_count = fill_count};
  if (!find_faces(faces, faces_count, FAMILY_SIZE, made.faces)) return 0;
  memcpy(made.fill, fill, (size_t)fill_count * sizeof *fill);
  made.variation = (look->bold ? VARY_BOLD : 0) | (look->italic ? VARY_ITALIC : 0);
  made.first_coat = look->shadow_color >> 24 ? COAT_SHADOW : look->stroke_thickness > 0 ? COAT_STROKE : COAT_FILL;
  font *kept = pool_add(&fonts, &made.handle);
  if (kept) *kept = made;
  return made.handle;
}

void brasa_font_destroy(uint32_t number) {
  if (pool_find(&fonts, number)) pool_remove(&fonts, number);
}

brasa_status brasa_font_set_fallbacks(const brasa_typeface *faces, int32_t faces_count) {
  typeface *found[BRASA_FALLBACK_LIMIT];
  if (!find_faces(faces, faces_count, 0, found)) return 0;
  for (fallback_count = 0; fallback_count < faces_count; fallback_count++)
    fallbacks[fallback_count] = found[fallback_count];
  typefaces_version++;
  return BRASA_OK;
}

brasa_status brasa_font_use(uint32_t number) {
  if (number && !pool_get(&fonts, number)) return 0;
  pen.font = number;
  return BRASA_OK;
}

static font *create_default(void) {
  brasa_typeface sans = brasa_typeface_built_in(BRASA_BUILT_IN_FONT_SANS);
  brasa_typeface bold = sans ? brasa_typeface_built_in(BRASA_BUILT_IN_FONT_BOLD) : 0;
  if (!bold) return NULL;
  default_font = brasa_font_create((brasa_typeface[]){sans, bold, sans, bold}, FAMILY_SIZE, (brasa_color[]){0xffffffff},
                                   1, &(brasa_font_look){.line_height = 1, .wrap = INFINITY});
  return pool_find(&fonts, default_font);
}

font *font_get(brasa_font handle) {
  if (handle || pen.font) return pool_get(&fonts, handle ? handle : pen.font);
  font *found = pool_find(&fonts, default_font);
  return found ? found : create_default();
}

typeface *font_face(const font *styled, uint32_t variation, int index) {
  if (index == 0) return font_own_face(styled, variation);
  if (index <= styled->fallback_count) return styled->faces[FAMILY_SIZE + index - 1];
  index -= styled->fallback_count + 1;
  if (index < fallback_count) return fallbacks[index];
  return index == fallback_count ? typeface_last_resort() : NULL;
}

bool font_lacks(const font *styled, const typeface *face, uint32_t variation, uint32_t trait) {
  uint32_t member = variation & (VARY_BOLD | VARY_ITALIC);
  return member & trait && (face != styled->faces[member] || face == styled->faces[member & ~trait]);
}

line_reach font_reach(font *styled) {
  const typeface *face = styled->faces[0];
  if (styled->reach_serial == face->serial) return styled->reach;
  float size = font_size(styled), above = face->ascent * size, below = face->descent * size, gap = face->gap * size;
  bool rounded = size >= SMALLEST_ROUNDED_SIZE;
  if (rounded) {
    above = ceilf(above - 0.01F);
    below = ceilf(below - 0.01F);
    gap = roundf(gap);
  }
  float height = (above + below + gap) * (float)styled->look.line_height, spare = (height - above - below) / 2;
  above += rounded ? floorf(spare) : spare;
  styled->reach_serial = face->serial;
  return styled->reach = (line_reach){above, (rounded ? roundf(height) : height) - above};
}

brasa_status brasa_font_line_height(brasa_font self, double *height) {
  font *found = pool_get(&fonts, self);
  if (found) *height = font_reach(found).above + font_reach(found).below;
  return found != NULL;
}

brasa_status brasa_font_baseline(brasa_font self, double *distance) {
  font *found = pool_get(&fonts, self);
  if (found) *distance = font_reach(found).above;
  return found != NULL;
}

brasa_status brasa_font_size(brasa_font self, double *size) {
  const font *found = pool_get(&fonts, self);
  if (found) *size = found->look.size > 0 ? found->look.size : font_size(found);
  return found != NULL;
}
