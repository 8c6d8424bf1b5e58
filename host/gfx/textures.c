#include "gfx/textures.h"

#include <epoxy/gl.h>
#include <stb_rect_pack.h>
#include <string.h>

#include "brasa/census.h"
#include "core/array.h"
#include "core/error.h"
#include "core/lifetime.h"
#include "platform/window.h"

enum { LARGEST_SHARED_SIDE = 1024, LARGEST_SHARED_AREA = 512 * 512, SPARE_LIMIT = 256, SPARE_AREA = 4096 * 4096 };

typedef struct {
  stbrp_context context;
  stbrp_node nodes[ATLAS_PAGE_SIZE];
} page_packer;

typedef struct {
  GLuint name;        // 0 while the entry is unused
  GLuint framebuffer; // made when it is first needed
  int width, height, spots;
  bool linear, hdr, spare;
  page_packer *packer; // NULL unless it is a page
} texture_entry;

static ARRAY(texture_entry) textures; // texture N is item N - 1

static int32_t lowest_unused; // no entry before this one is unused

// Textures that have gone, oldest first. They are kept for a frame, since the same sizes are often wanted again.
static uint16_t spares[SPARE_LIMIT];
static int spare_count, old_spare_count, spare_area;

static texture_entry *find(uint16_t texture) {
  texture_entry *entry = texture >= 1 && texture <= textures.count ? &textures.items[texture - 1] : NULL;
  return entry && entry->name && !entry->spare ? entry : NULL;
}

static void destroy(texture_entry *entry) {
  glDeleteTextures(1, &entry->name);
  if (entry->framebuffer) glDeleteFramebuffers(1, &entry->framebuffer);
  free(entry->packer);
  *entry = (texture_entry){0};
  if (entry - textures.items < lowest_unused) lowest_unused = (int32_t)(entry - textures.items);
}

static void destroy_all(void) {
  for (int32_t i = 0; i < textures.count; i++) destroy(&textures.items[i]);
  array_free(textures);
  spare_count = old_spare_count = spare_area = 0;
}

static texture_entry *take_spare(int index) {
  texture_entry *entry = &textures.items[spares[index] - 1];
  memmove(spares + index, spares + index + 1, (size_t)(--spare_count - index) * sizeof *spares);
  old_spare_count -= index < old_spare_count;
  spare_area -= entry->width * entry->height;
  entry->spare = false;
  return entry;
}

void textures_trim(void) {
  while (old_spare_count > 0) destroy(take_spare(old_spare_count - 1));
  old_spare_count = spare_count;
}

static void set_filter(GLint filter) {
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
}

// Leaves the texture bound.
static uint16_t create(int width, int height, bool hdr) {
  for (int i = spare_count - 1; i >= 0; i--) {
    uint16_t spare = spares[i];
    const texture_entry *entry = &textures.items[spare - 1];
    if (entry->width != width || entry->height != height || entry->hdr != hdr) continue;
    glBindTexture(GL_TEXTURE_2D, take_spare(i)->name);
    return spare;
  }
  GLint largest = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
  if (width > largest || height > largest)
    return fail("%dx%d pixels is more than this GPU's limit of %d on a side", width, height, largest);
  while (lowest_unused < textures.count && textures.items[lowest_unused].name) lowest_unused++;
  int32_t index = lowest_unused;
  if (index == TEXTURE_LIMIT) return fail("cannot make another texture: the limit is %d", TEXTURE_LIMIT);
  if (index == textures.count && !array_push(textures, (texture_entry){0})) return 0;
  lifetime_on_end_game(destroy_all);

  texture_entry *entry = &textures.items[index];
  *entry = (texture_entry){.width = width, .height = height, .hdr = hdr};
  glGenTextures(1, &entry->name);
  glBindTexture(GL_TEXTURE_2D, entry->name);
  set_filter(GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  glTexImage2D(GL_TEXTURE_2D, 0, hdr ? GL_RGBA16F : GL_RGBA8, width, height, 0, GL_RGBA,
               hdr ? GL_HALF_FLOAT : GL_UNSIGNED_BYTE, NULL);
  if (glGetError() != GL_OUT_OF_MEMORY) return (uint16_t)(index + 1);
  destroy(entry);
  return fail("the GPU has no memory left for %dx%d pixels", width, height);
}

static bool pack(uint16_t page, texture_spot *spot) {
  stbrp_rect rectangle = {.w = spot->width, .h = spot->height};
  if (!textures_is_page(page) || !stbrp_pack_rects(&find(page)->packer->context, &rectangle, 1)) return false;
  *spot = (texture_spot){page, (uint16_t)rectangle.x, (uint16_t)rectangle.y, spot->width, spot->height};
  return true;
}

static uint16_t create_page(void) {
  page_packer *packer = malloc(sizeof *packer);
  uint16_t page = packer ? create(ATLAS_PAGE_SIZE, ATLAS_PAGE_SIZE, false) : fail("out of memory");
  if (!page) {
    free(packer);
    return 0;
  }
  find(page)->packer = packer;
  stbrp_init_target(&packer->context, ATLAS_PAGE_SIZE, ATLAS_PAGE_SIZE, packer->nodes, ATLAS_PAGE_SIZE);
  texture_spot white = {.width = 1, .height = 1};
  pack(page, &white);
  textures_upload(&white, (const uint8_t[]){255, 255, 255, 255});
  return page;
}

brasa_status textures_reserve(int width, int height, texture_spot *spot) {
  if (!window_open()) return 0;
  *spot = (texture_spot){.width = (uint16_t)width, .height = (uint16_t)height};
  if (width > LARGEST_SHARED_SIDE || height > LARGEST_SHARED_SIDE || width * height > LARGEST_SHARED_AREA) {
    spot->texture = create(width, height, false);
  } else {
    int32_t page = 1;
    while (page <= textures.count && !pack((uint16_t)page, spot)) page++;
    if (!spot->texture) pack(create_page(), spot);
  }
  if (!spot->texture) return 0;
  find(spot->texture)->spots++;
  return BRASA_OK;
}

void textures_upload(const texture_spot *spot, const uint8_t *pixels) {
  glBindTexture(GL_TEXTURE_2D, find(spot->texture)->name);
  glTexSubImage2D(GL_TEXTURE_2D, 0, spot->x, spot->y, spot->width, spot->height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}

void textures_release(uint32_t texture) {
  texture_entry *entry = find((uint16_t)texture);
  if (!entry || --entry->spots > 0) return;
  if (spare_count == SPARE_LIMIT || entry->width * entry->height > SPARE_AREA - spare_area) {
    destroy(entry);
    return;
  }
  free(entry->packer);
  entry->packer = NULL;
  entry->spare = true;
  spares[spare_count++] = (uint16_t)texture;
  spare_area += entry->width * entry->height;
}

bool textures_is_page(uint16_t texture) {
  const texture_entry *entry = find(texture);
  return entry && entry->packer;
}

bool textures_bind(uint16_t texture, bool linear, int *width, int *height) {
  texture_entry *entry = find(texture);
  if (!entry) return false;
  glBindTexture(GL_TEXTURE_2D, entry->name);
  if (entry->linear != linear) set_filter(linear ? GL_LINEAR : GL_NEAREST);
  entry->linear = linear;
  *width = entry->width;
  *height = entry->height;
  return true;
}

brasa_status textures_reserve_alone(int width, int height, bool hdr, texture_spot *spot) {
  *spot = (texture_spot){0};
  if (!window_open()) return 0;
  hdr = hdr && (epoxy_is_desktop_gl() || epoxy_has_gl_extension("GL_EXT_color_buffer_half_float"));
  *spot = textures_whole(create(width, height, hdr));
  if (spot->texture) find(spot->texture)->spots = 1;
  return spot->texture != 0;
}

uint16_t textures_copy(const texture_spot *spot) {
  texture_spot copy;
  if (!textures_reserve_alone(spot->width, spot->height, textures_is_hdr(spot->texture), &copy)) return 0;
  glBindFramebuffer(GL_READ_FRAMEBUFFER, textures_framebuffer(spot->texture));
  glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, spot->x, spot->y, spot->width, spot->height);
  return copy.texture;
}

texture_spot textures_whole(uint16_t texture) {
  const texture_entry *entry = find(texture);
  return entry ? (texture_spot){texture, 0, 0, (uint16_t)entry->width, (uint16_t)entry->height} : (texture_spot){0};
}

bool textures_is_hdr(uint16_t texture) { return find(texture) && find(texture)->hdr; }

uint32_t textures_name(uint16_t texture) { return find(texture) ? find(texture)->name : 0; }

uint32_t textures_framebuffer(uint16_t texture) {
  texture_entry *entry = find(texture);
  if (entry && !entry->framebuffer) {
    glGenFramebuffers(1, &entry->framebuffer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, entry->framebuffer);
    glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, entry->name, 0);
  }
  return entry ? entry->framebuffer : 0;
}

int32_t brasa_census_textures(void) {
  int32_t live = 0;
  for (int32_t i = 0; i < textures.count; i++) live += textures.items[i].name != 0;
  return live;
}
