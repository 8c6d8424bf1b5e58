#include "gfx/image.h"

#include "core/lifetime.h"
#include "core/numbers.h"
#include "platform/prefetch.h"

pool images = POOL("image", image);
static brasa_filter default_filter = BRASA_FILTER_NEAREST;

static void destroy_all(void) {
  pool_clear(&images, NULL); // the textures go by themselves when a game ends
  default_filter = BRASA_FILTER_NEAREST;
}

static brasa_cut uncut(int width, int height) {
  return (brasa_cut){
      .w = width, .h = height, .full_w = width, .full_h = height, .pivot_x = 0.5, .pivot_y = 0.5, .scale = 1};
}

static void drop_copy(image *sampled) {
  if (sampled->copy) layers_defer(textures_release, sampled->copy);
  sampled->copy = 0;
}

// Works out what drawing reads. A region keeps only the part that lies in its image, which a reload may have shrunk.
static void derive(image *derived) {
  const image *whole = pool_find(&images, derived->whole);
  const brasa_cut *cut = &derived->cut;
  const texture_spot *spot = &whole->spot;
  int across = (int)clamp(spot->width - cut->x, 0, cut->turned ? cut->h : cut->w);
  int down = (int)clamp(spot->height - cut->y, 0, cut->turned ? cut->w : cut->h);
  brasa_filter filter = whole->filter == BRASA_FILTER_DEFAULT ? default_filter : whole->filter;
  drop_copy(derived);
  derived->key = spot->texture | (filter == BRASA_FILTER_LINEAR ? KEY_LINEAR : 0);
  derived->form = cut->turned ? FORM_TURNED : 0;
  derived->texels[0] = (uint16_t)(spot->x + cut->x);
  derived->texels[1] = (uint16_t)(spot->y + cut->y);
  derived->texels[2] = (uint16_t)(spot->x + cut->x + across);
  derived->texels[3] = (uint16_t)(spot->y + cut->y + down);
  derived->left = (float)(cut->left * cut->scale);
  derived->top = (float)(cut->top * cut->scale);
  derived->quad_width = (float)((cut->turned ? down : across) * cut->scale);
  derived->quad_height = (float)((cut->turned ? across : down) * cut->scale);
  derived->width = (float)(cut->full_w * cut->scale);
  derived->height = (float)(cut->full_h * cut->scale);
  derived->pivot_x = (float)(cut->pivot_x * derived->width);
  derived->pivot_y = (float)(cut->pivot_y * derived->height);
}

static void derive_family(brasa_image whole) {
  for (image *member = pool_find(&images, whole); member; member = pool_find(&images, member->next)) derive(member);
}

// Gives a whole image room for this size.
static brasa_status resize(image *whole, int width, int height) {
  texture_spot spot;
  if (whole->spot.width == width && whole->spot.height == height) return BRASA_OK;
  if (!textures_reserve(width, height, &spot)) return 0;
  textures_release(whole->spot.texture);
  whole->spot = spot;
  whole->cut = uncut(width, height);
  return BRASA_OK;
}

static brasa_image add(image added) {
  brasa_image handle;
  image *kept = pool_add(&images, &handle);
  if (!kept) {
    textures_release(added.spot.texture);
    return 0;
  }
  lifetime_on_end_game(destroy_all);
  *kept = added;
  if (kept->whole) {
    image *whole = pool_find(&images, kept->whole);
    kept->next = whole->next;
    whole->next = handle;
  } else {
    kept->whole = handle;
  }
  derive(kept);
  return handle;
}

brasa_image image_add_canvas(texture_spot spot, double scale) {
  image made = {.spot = spot, .cut = uncut(spot.width, spot.height), .canvas = true, .changed = layers_serial};
  made.cut.scale = scale;
  return add(made);
}

bool image_is_canvas(const image *tested) { return ((const image *)pool_find(&images, tested->whole))->canvas; }

bool image_is_plain(const image *tested) {
  const brasa_cut *cut = &tested->cut;
  return !cut->turned && cut->w == cut->full_w && cut->h == cut->full_h;
}

uint16_t image_own_texture(image *sampled) {
  const uint16_t *texels = sampled->texels;
  texture_spot spot = {(uint16_t)(sampled->key & KEY_TEXTURE), texels[0], texels[1], (uint16_t)(texels[2] - texels[0]),
                       (uint16_t)(texels[3] - texels[1])};
  texture_spot all = textures_whole(spot.texture);
  if (spot.width == all.width && spot.height == all.height) return spot.texture;
  if (image_is_canvas(sampled)) drop_copy(sampled); // it may have been drawn into since
  if (!sampled->copy) sampled->copy = textures_copy(&spot);
  return sampled->copy;
}

static size_t decode_keyed(const char *path, brasa_color transparent, pixels *picture) {
  if (!pixels_load(path, picture)) return 0;
  pixels_premultiply(picture, transparent);
  return (size_t)picture->width * (size_t)picture->height * 4;
}

static size_t decode(const char *path, void *picture) { return decode_keyed(path, 0, picture); }

static void clear(void *picture) { free(((pixels *)picture)->bytes); }

static const prefetch_kind PICTURE = {sizeof(pixels), decode, clear};

void brasa_image_prefetch(const char *path) { prefetch_start(&PICTURE, path); }

static brasa_status fill_from_file(image *whole, const char *path) {
  pixels picture;
  if (!(whole->transparent ? decode_keyed(path, whole->transparent, &picture) > 0
                           : prefetch_take(&PICTURE, path, &picture)))
    return 0;
  brasa_status status = resize(whole, picture.width, picture.height) || fail("%s: %s", path, brasa_core_error());
  if (status) textures_upload(&whole->spot, picture.bytes);
  clear(&picture);
  return status;
}

brasa_image brasa_image_load(const char *path, brasa_color transparent) {
  image loaded = {.transparent = transparent};
  return fill_from_file(&loaded, path) ? add(loaded) : 0;
}

brasa_status brasa_image_reload(brasa_image target, const char *path) {
  const image *found = pool_get(&images, target);
  if (!found || !fill_from_file(pool_find(&images, found->whole), path)) return 0;
  derive_family(found->whole);
  return BRASA_OK;
}

brasa_image brasa_image_create(int32_t width, int32_t height) {
  image made = {0};
  return pixels_check_size(width, height) && resize(&made, width, height) ? add(made) : 0;
}

brasa_status brasa_image_fill(brasa_image target, int32_t top, const char *bytes, size_t bytes_size) {
  const image *found = pool_get(&images, target);
  if (!found) return 0;
  texture_spot rows = found->spot;
  size_t row_size = (size_t)rows.width * 4, count = row_size ? bytes_size / row_size : 0;
  if (count == 0 || bytes_size != count * row_size || top < 0 || (size_t)top + count > rows.height)
    return fail("%zu bytes are not rows of this image from row %d on", bytes_size, top);
  pixels picture = {malloc(bytes_size), rows.width, (int)count};
  if (!picture.bytes) return fail("out of memory");
  memcpy(picture.bytes, bytes, bytes_size);
  pixels_premultiply(&picture, 0);
  rows.y += top;
  rows.height = (uint16_t)count;
  textures_upload(&rows, picture.bytes);
  clear(&picture);
  return BRASA_OK;
}

brasa_image brasa_image_cut(brasa_image source, const brasa_cut *cut) {
  const image *parent = pool_get(&images, source);
  if (!parent) return 0;
  const brasa_cut *outer = &parent->cut;
  if (!image_is_plain(parent)) return fail("a frame that was packed turned or trimmed cannot be cut further");
  int64_t across = cut->turned ? cut->h : cut->w, down = cut->turned ? cut->w : cut->h;
  if (cut->x < 0 || cut->y < 0 || across < 1 || down < 1 || cut->x + across > outer->w || cut->y + down > outer->h)
    return fail("the rectangle %d, %d, %dx%d does not lie inside the %dx%d image", cut->x, cut->y, cut->w, cut->h,
                outer->w, outer->h);
  if (!(cut->scale > 0)) return fail("the scale must be above 0, not %g", cut->scale);
  image region = {.whole = parent->whole, .cut = *cut};
  region.cut.x += outer->x;
  region.cut.y += outer->y;
  region.cut.scale *= outer->scale;
  return add(region);
}

brasa_image brasa_image_destroy(brasa_image target) {
  const image *found = pool_get(&images, target);
  if (!found) return 0;
  brasa_image whole = found->whole;
  const image *owner = pool_find(&images, whole);
  // What has drawn it in this pass still shows it.
  if (layers_are_empty() || !layers_defer(textures_release, owner->spot.texture)) textures_release(owner->spot.texture);
  for (brasa_image handle = whole; handle;) {
    image *member = pool_find(&images, handle);
    drop_copy(member);
    pool_remove(&images, handle);
    handle = member->next;
  }
  return whole;
}

void brasa_image_set_default_filter(brasa_filter filter) {
  if (filter == default_filter) return;
  lifetime_on_end_game(destroy_all);
  default_filter = filter;
  for (int32_t i = 0; i < images.handles.count; i++)
    if (pool_at(&images, i)) derive(pool_at(&images, i));
}

brasa_status brasa_image_size(brasa_image self, double *width, double *height) {
  const image *found = pool_get(&images, self);
  if (!found) return 0;
  *width = found->width;
  *height = found->height;
  return BRASA_OK;
}

brasa_status brasa_image_set_filter(brasa_image self, brasa_filter filter) {
  const image *found = pool_get(&images, self);
  if (!found) return 0;
  image *whole = pool_find(&images, found->whole);
  if (whole->filter == filter) return BRASA_OK;
  whole->filter = filter;
  derive_family(found->whole);
  return BRASA_OK;
}

brasa_status brasa_gfx_draw(brasa_image handle, float x, float y, float angle, float sx, float sy, float ox, float oy) {
  const image *drawn = pool_get(&images, handle);
  return drawn && image_draw(&pen, drawn, x, y, angle, sx, sy, ox, oy);
}
