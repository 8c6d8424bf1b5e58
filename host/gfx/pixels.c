#include "gfx/pixels.h"

#include <stb_image.h>
#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>

#include "brasa/image.h"
#include "core/error.h"
#include "core/files.h"
#include "core/lifetime.h"
#include "platform/output.h"

brasa_status pixels_check_size(int width, int height) {
  if (width < 1 || height < 1) return fail("an image cannot be %dx%d pixels", width, height);
  if (width > BRASA_IMAGE_SIDE_LIMIT || height > BRASA_IMAGE_SIDE_LIMIT || width * height > BRASA_IMAGE_PIXEL_LIMIT)
    return fail("%dx%d pixels is past the limit of %d on a side and %d in all", width, height, BRASA_IMAGE_SIDE_LIMIT,
                BRASA_IMAGE_PIXEL_LIMIT);
  return BRASA_OK;
}

brasa_status pixels_check_bytes(int width, int height, size_t size) {
  return pixels_check_size(width, height) &&
         (size == (size_t)width * height * 4 || fail("%zu bytes are not %dx%d pixels", size, width, height));
}

// stb_image reads zeros past the end of a BMP or TGA file and calls that success, so it is given a reader that notices.
typedef struct {
  const char *bytes;
  size_t size, position;
  bool overran;
} reader;

static int read_bytes(void *user, char *into, int wanted) {
  reader *from = user;
  // Smaller requests come straight from a decoder; this size refills stb_image's buffer, which may come up short.
  enum { STB_BUFFER_SIZE = 128 };
  size_t left = from->size - from->position, count = left < (size_t)wanted ? left : (size_t)wanted;
  from->overran |= wanted == STB_BUFFER_SIZE ? count == 0 : count < (size_t)wanted;
  memcpy(into, from->bytes + from->position, count);
  from->position += count;
  return (int)count;
}

static void skip_bytes(void *user, int count) {
  reader *from = user;
  size_t left = from->size - from->position;
  from->position += count >= 0 && (size_t)count < left ? (size_t)count : left;
}

static int is_at_end(void *user) { return ((reader *)user)->position == ((reader *)user)->size; }

static brasa_status decode(const char *bytes, size_t size, pixels *picture) {
  int width, height;
  if (!stbi_info_from_memory((const stbi_uc *)bytes, (int)size, &width, &height, NULL))
    return fail("not a PNG, JPEG, BMP or TGA image, or a damaged one");
  if (!pixels_check_size(width, height < 0 && height != INT32_MIN ? -height : height))
    return 0; // a top-down BMP's is negative
  reader from = {.bytes = bytes, .size = size};
  stbi_io_callbacks callbacks = {read_bytes, skip_bytes, is_at_end};
  picture->bytes = stbi_load_from_callbacks(&callbacks, &from, &picture->width, &picture->height, NULL, 4);
  if (picture->bytes && !from.overran) return BRASA_OK;
  free(picture->bytes);
  return fail("the image is damaged (%s)", from.overran ? "the file ends too early" : stbi_failure_reason());
}

brasa_status pixels_load(const char *path, pixels *picture) {
  size_t size;
  char *bytes = files_load(path, &size);
  if (!bytes) return 0;
  brasa_status status = decode(bytes, size, picture) || fail("%s: %s", path, brasa_core_error());
  free(bytes);
  return status;
}

static pixels decoded;

static void free_decoded(void) {
  free(decoded.bytes);
  decoded.bytes = NULL;
}

const char *brasa_image_decode(const char *bytes, size_t bytes_size, size_t *size, int32_t *width, int32_t *height) {
  pixels picture;
  if (!decode(bytes, bytes_size, &picture)) return NULL;
  free_decoded();
  lifetime_on_end_game(free_decoded);
  decoded = picture;
  *width = picture.width;
  *height = picture.height;
  *size = (size_t)picture.width * picture.height * 4;
  return (const char *)picture.bytes;
}

// Alpha is converted in runs of this many pixels, so that the loops over one become vector instructions.
enum { RUN = 256 };

// Whether some pixel is neither opaque nor all zeros, and so differs between the two forms of alpha.
static bool has_soft_pixel(const uint32_t *colors, size_t count) {
  uint32_t soft = 0;
  for (size_t i = 0; i < count; i++) soft |= colors[i] & -(uint32_t)(colors[i] < 0xff000000);
  return soft != 0;
}

static uint32_t color_unpremultiply(uint32_t color) {
  uint32_t alpha = color >> 24, straight = color & 0xff000000;
  if (alpha == 0 || alpha == 255) return color;
  for (int shift = 0; shift < 24; shift += 8) {
    uint32_t part = color >> shift & 255;
    straight |= (part >= alpha ? 255 : (part * 255 + alpha / 2) / alpha) << shift;
  }
  return straight;
}

static inline void convert(pixels *picture, uint32_t (*change)(uint32_t)) {
  uint32_t *colors = (uint32_t *)picture->bytes;
  for (size_t left = (size_t)picture->width * picture->height, run; left > 0; left -= run, colors += run) {
    run = left < RUN ? left : RUN;
    if (has_soft_pixel(colors, run))
      for (size_t i = 0; i < run; i++) colors[i] = change(colors[i]);
  }
}

void pixels_premultiply(pixels *picture, brasa_color transparent) {
  uint32_t *colors = (uint32_t *)picture->bytes;
  for (size_t i = 0, count = transparent ? (size_t)picture->width * picture->height : 0; i < count; i++)
    colors[i] = colors[i] == transparent ? 0 : colors[i];
  convert(picture, color_premultiply);
}

void pixels_unpremultiply(pixels *picture) { convert(picture, color_unpremultiply); }

typedef struct {
  const char *path;
  brasa_status status;
} destination;

// stb_image_write calls this once, with the whole file.
static void write_file(void *to, void *bytes, int size) {
  ((destination *)to)->status = output_write(((destination *)to)->path, bytes, (size_t)size);
}

brasa_status brasa_image_write(const char *real_path, int32_t width, int32_t height, const char *bytes,
                               size_t bytes_size) {
  if (!pixels_check_bytes(width, height, bytes_size)) return 0;
  destination to = {.path = real_path};
  return stbi_write_png_to_func(write_file, &to, width, height, 4, bytes, width * 4) ? to.status
                                                                                     : fail("out of memory");
}
