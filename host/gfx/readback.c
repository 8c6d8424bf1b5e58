#include "brasa/readback.h"

#include <epoxy/gl.h>
#include <zstd.h>

#include "brasa/canvas.h"
#include "core/array.h"
#include "core/lifetime.h"
#include "gfx/image.h"
#include "gfx/meshes.h"

enum { FASTEST_COMPRESSION = 1 };

static ARRAY(char) packed;
static ARRAY(int32_t) indices;

static void free_all(void) {
  array_free(packed);
  array_free(indices);
}

brasa_image brasa_readback_whole(brasa_image target, brasa_filter *filter, bool *canvas, bool *hdr) {
  const image *found = pool_get(&images, target);
  if (!found) return 0;
  const image *whole = pool_find(&images, found->whole);
  *filter = whole->filter;
  *canvas = whole->canvas;
  *hdr = textures_is_hdr(whole->spot.texture);
  return found->whole;
}

brasa_cut *brasa_readback_cut(brasa_image target) {
  image *found = pool_get(&images, target);
  return found ? &found->cut : NULL;
}

// Room for the premultiplied texels of a whole image, as floats if it holds colours above 1.
typedef struct {
  texture_spot spot;
  GLenum type;
  size_t size;
  void *bytes; // for the holder to free
} texels;

static brasa_status make_room(brasa_image target, texels *room) {
  const image *found = pool_get(&images, target);
  if (!found) return 0;
  if (found->whole != target) return fail("this is a region: use the whole image");
  bool hdr = textures_is_hdr(found->spot.texture);
  size_t size = (size_t)found->spot.width * found->spot.height * 4 * (hdr ? sizeof(float) : 1);
  *room = (texels){found->spot, hdr ? GL_FLOAT : GL_UNSIGNED_BYTE, size, malloc(size)};
  return room->bytes || fail("out of memory");
}

const char *brasa_readback_pixels(brasa_image target, size_t *size) {
  texels room;
  if (!make_room(target, &room)) return NULL;
  lifetime_on_end_game(free_all);
  size_t bound = ZSTD_compressBound(room.size);
  brasa_status status = array_reserve(packed, bound);
  if (status) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, textures_framebuffer(room.spot.texture));
    glReadPixels(room.spot.x, room.spot.y, room.spot.width, room.spot.height, GL_RGBA, room.type, room.bytes);
    *size = ZSTD_compress(packed.items, bound, room.bytes, room.size, FASTEST_COMPRESSION);
    status = !ZSTD_isError(*size) || fail("cannot compress the pixels (%s)", ZSTD_getErrorName(*size));
  }
  free(room.bytes);
  return status ? packed.items : NULL;
}

brasa_status brasa_readback_put_pixels(brasa_image target, const char *bytes, size_t bytes_size) {
  texels room;
  if (!make_room(target, &room)) return 0;
  const image *found = pool_find(&images, target);
  brasa_status status = ZSTD_decompress(room.bytes, room.size, bytes, bytes_size) == room.size ||
                        fail("these are not the pixels of a %dx%d image", room.spot.width, room.spot.height);
  // Clearing lets what has drawn the canvas, and is not yet rendered, keep the old picture.
  if (status && found->canvas) status = brasa_canvas_clear(target, 0);
  if (status) {
    const texture_spot *spot = &found->spot;
    glBindTexture(GL_TEXTURE_2D, textures_name(spot->texture));
    glTexSubImage2D(GL_TEXTURE_2D, 0, spot->x, spot->y, spot->width, spot->height, GL_RGBA, room.type, room.bytes);
  }
  free(room.bytes);
  return status;
}

const char *brasa_readback_vertices(brasa_mesh target, size_t *size, int32_t *count, uint32_t *picture) {
  mesh_contents contents;
  if (!meshes_open(target, &contents)) return NULL;
  *size = contents.size;
  *count = contents.vertex_count;
  *picture = contents.picture;
  return contents.vertices;
}

brasa_status brasa_readback_put_vertices(brasa_mesh target, const char *bytes, size_t bytes_size) {
  mesh_contents contents;
  if (!meshes_open(target, &contents)) return 0;
  if (bytes_size != contents.size) return fail("%zu bytes are not %d vertices", bytes_size, contents.vertex_count);
  memcpy(contents.vertices, bytes, bytes_size);
  return BRASA_OK;
}

int32_t *brasa_readback_indices(brasa_mesh target, int32_t *count) {
  mesh_contents contents;
  *count = 0;
  lifetime_on_end_game(free_all);
  if (!meshes_open(target, &contents) || !array_reserve(indices, contents.index_count)) return NULL;
  size_t size = sizeof *indices.items * (size_t)contents.index_count;
  glBindBuffer(GL_COPY_READ_BUFFER, contents.index_buffer);
  const void *mapped = glMapBufferRange(GL_COPY_READ_BUFFER, 0, (GLsizeiptr)size, GL_MAP_READ_BIT);
  if (!mapped) return NULL;
  memcpy(indices.items, mapped, size);
  glUnmapBuffer(GL_COPY_READ_BUFFER);
  *count = contents.index_count;
  return indices.items;
}
