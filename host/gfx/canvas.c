#include "gfx/canvas.h"

#include <stdio.h>

#include "core/lifetime.h"
#include "gfx/image.h"
#include "gfx/materials.h"
#include "gfx/render.h"

// What a `begin` set aside. While the level is unused, `layers` keeps the memory for the next.
typedef struct {
  brasa_image canvas; // or 0 for the frame's picture
  layer layers[BRASA_LAYER_COUNT];
  surface_state surface;
  int pen_floor;
  bool locked;
} level;

typedef struct {
  char name[64];
  bool hdr;
  brasa_image canvas;
} scratch;

static ARRAY(scratch) scratches;
static level levels[BRASA_CANVAS_NESTING_LIMIT];
static int depth;
static ARRAY(uint8_t) read_bytes;

static void free_all(void) {
  canvas_abandon();
  for (int i = 0; i < BRASA_CANVAS_NESTING_LIMIT; i++) layers_free(levels[i].layers);
  array_free(read_bytes);
  array_free(scratches);
}

static image *find(brasa_image handle) {
  image *found = pool_get(&images, handle);
  if (!found || found->canvas) return found;
  error_set(image_is_canvas(found) ? "this is a region: use the whole canvas"
                                   : "this image is not a canvas: make one with gfx.new_canvas");
  return NULL;
}

brasa_status canvas_surface(brasa_image handle, surface_state *found) {
  const image *canvas = find(handle);
  if (!canvas) return 0;
  *found = surface_of_texture(canvas->spot.texture, 1 / canvas->cut.scale);
  return BRASA_OK;
}

// Whether the batches of a set of layers read a canvas. Unless `replacement` is 0, they read that from now on.
static bool layers_read(layer *set, const image *canvas, uint16_t replacement) {
  bool reads = false;
  uint16_t texture = canvas->spot.texture;
  for (layer *each = set; each < set + BRASA_LAYER_COUNT; each++) {
    for (int32_t i = each->batches.count - 1; i >= 0 && each->batches.items[i].serial > canvas->changed; i--) {
      batch_key *key = &each->batches.items[i].key;
      reads |= materials_reads(key_material(*key), texture, replacement);
      if ((*key & KEY_TEXTURE) != texture) continue;
      reads = true;
      if (replacement) *key ^= texture ^ replacement;
    }
    if (replacement) layer_close(each);
  }
  return reads;
}

static bool is_awaited(const image *canvas, uint16_t replacement) {
  bool reads = layers_read(layers, canvas, replacement);
  for (int i = 0; i < depth; i++) reads |= layers_read(levels[i].layers, canvas, replacement);
  return reads;
}

// Makes a canvas the surface, in order to change it. What has drawn it and is not yet rendered gets a copy of it as it
// is now, which also lets a canvas be drawn into itself.
static brasa_status prepare_change(brasa_image handle) {
  image *canvas = find(handle);
  if (!canvas) return 0;
  materials_outdate();
  if (is_awaited(canvas, 0)) {
    uint16_t copy = textures_copy(&canvas->spot);
    if (!copy || !layers_defer(textures_release, copy)) return 0;
    is_awaited(canvas, copy);
  }
  canvas->changed = layers_serial;
  surface_use(surface_of_texture(canvas->spot.texture, 1 / canvas->cut.scale));
  return BRASA_OK;
}

brasa_image brasa_canvas_create(int32_t width, int32_t height, double scale, bool hdr) {
  if (!(scale >= 1e-4 && scale <= 1e5)) return fail("the scale must be from 0.0001 to 100000, not %g", scale);
  texture_spot spot;
  if (!pixels_check_size(width, height) || !textures_reserve_alone(width, height, hdr, &spot)) return 0;
  brasa_image made = image_add_canvas(spot, 1 / scale);
  return made && brasa_canvas_clear(made, 0) ? made : 0;
}

brasa_image brasa_canvas_scratch(const char *name, int32_t width, int32_t height, double scale, bool hdr) {
  scratch wanted = {.hdr = hdr};
  if (snprintf(wanted.name, sizeof wanted.name, "%s", name) >= (int)sizeof wanted.name)
    return fail("the name of a canvas must be shorter than %zu bytes", sizeof wanted.name);
  int32_t index = 0;
  while (index < scratches.count &&
         (scratches.items[index].hdr != hdr || strcmp(scratches.items[index].name, name) != 0))
    index++;
  lifetime_on_end_game(free_all);
  if (index == scratches.count && !array_push(scratches, wanted)) return 0;
  brasa_image *kept = &scratches.items[index].canvas;
  const image *old = *kept ? pool_find(&images, *kept) : NULL;
  if (old && old->spot.width == width && old->spot.height == height && old->cut.scale == 1 / scale) return *kept;
  if (old) brasa_image_destroy(*kept);
  *kept = brasa_canvas_create(width, height, scale, hdr);
  return *kept && brasa_image_set_filter(*kept, BRASA_FILTER_LINEAR) ? *kept : 0;
}

brasa_status brasa_canvas_clear(brasa_image canvas, brasa_color color) {
  for (int i = 0; i < depth; i++) {
    if (levels[i].canvas != canvas) continue;
    layers_forget(i + 1 < depth ? levels[i + 1].layers : layers); // what was drawn into it so far
  }
  surface_state before = surface;
  if (!prepare_change(canvas)) return 0;
  surface_clear(surface_picture(), color);
  surface_use(before);
  return materials_refresh_pen();
}

static void swap_layers(level *with) {
  for (int i = 0; i < BRASA_LAYER_COUNT; i++) {
    layer kept = layers[i];
    layers[i] = with->layers[i];
    with->layers[i] = kept;
  }
}

static brasa_status begin(brasa_image canvas, window_layout layout) {
  if (depth == BRASA_CANVAS_NESTING_LIMIT) return fail("canvases are nested %d deep", BRASA_CANVAS_NESTING_LIMIT);
  level *added = &levels[depth];
  if (!pen_set_aside(&added->pen_floor)) return 0;
  lifetime_on_end_game(free_all);
  depth++;
  added->canvas = canvas;
  added->surface = surface;
  added->locked = layers_are_locked();
  swap_layers(added);
  brasa_render_lock(false);
  surface.layout = layout;
  return BRASA_OK;
}

brasa_status brasa_canvas_begin(brasa_image canvas) {
  surface_state target;
  return canvas_surface(canvas, &target) && begin(canvas, target.layout);
}

brasa_status brasa_canvas_begin_picture(void) { return begin(0, surface.layout); }

brasa_status brasa_canvas_finish(bool keep) {
  if (depth == 0) return fail("the drawing into a canvas was interrupted");
  level *last = &levels[depth - 1];
  brasa_status status = !keep || ((!last->canvas || prepare_change(last->canvas)) && render_flat(0));
  depth--;
  layers_forget(layers);
  swap_layers(last);
  if (last->locked) brasa_render_lock(true);
  surface_use(last->surface);
  return pen_take_back(last->pen_floor) && status;
}

bool canvas_is_open(void) { return depth > 0; }

void canvas_abandon(void) {
  while (depth > 0) brasa_canvas_finish(false);
}

const char *brasa_canvas_read(brasa_image canvas, size_t *size, int32_t *width, int32_t *height) {
  const image *found = find(canvas);
  if (!found) return NULL;
  *width = found->spot.width;
  *height = found->spot.height;
  *size = (size_t)*width * *height * 4;
  lifetime_on_end_game(free_all);
  if (!array_reserve(read_bytes, *size)) return NULL;
  texture_spot plain = found->spot;
  bool hdr = textures_is_hdr(plain.texture); // OpenGL ES reads bytes only from a texture that holds bytes
  if (hdr) {
    if (!textures_reserve_alone(*width, *height, false, &plain)) return NULL;
    surface_state before = surface, source = surface_of_texture(found->spot.texture, 1);
    surface_use(surface_of_texture(plain.texture, 1));
    surface_copy(&source, surface_picture(), surface_picture());
    surface_use(before);
  }
  glBindFramebuffer(GL_READ_FRAMEBUFFER, textures_framebuffer(plain.texture));
  glReadPixels(0, 0, *width, *height, GL_RGBA, GL_UNSIGNED_BYTE, read_bytes.items);
  if (hdr) textures_release(plain.texture);
  pixels_unpremultiply(&(pixels){read_bytes.items, *width, *height});
  return (const char *)read_bytes.items;
}
