#include "text/atlas.h"

#include <stb_rect_pack.h>

#include "core/array.h"
#include "core/lifetime.h"

enum { BLOCK_SIDE = 512 }; // the largest square that shares a page

// A page never takes back part of itself, so blocks are kept and filled again.
static ARRAY(texture_spot) blocks;
static int32_t blocks_used;
static stbrp_context packer; // of the last block in use
static stbrp_node nodes[BLOCK_SIDE];

static ARRAY(texture_spot) giants; // a texture for each glyph that is larger than a block
static size_t used;

static void forget(void) {
  array_free(blocks);
  array_free(giants); // the textures go by themselves when a game ends
  atlas_empty();
}

static brasa_status add_giant(texture_spot *spot) {
  int width = spot->width > BLOCK_SIDE ? spot->width : BLOCK_SIDE;
  int height = spot->height > BLOCK_SIDE ? spot->height : BLOCK_SIDE;
  if (!array_reserve(giants, giants.count + 1) || !textures_reserve(width, height, &giants.items[giants.count]))
    return 0;
  const texture_spot *whole = &giants.items[giants.count++];
  *spot = (texture_spot){whole->texture, whole->x, whole->y, spot->width, spot->height};
  used += (size_t)width * (size_t)height * 4;
  return BRASA_OK;
}

static bool pack(texture_spot *spot) {
  stbrp_rect placed = {.w = spot->width, .h = spot->height};
  if (blocks_used == 0 || !stbrp_pack_rects(&packer, &placed, 1)) return false;
  const texture_spot *block = &blocks.items[blocks_used - 1];
  spot->texture = block->texture;
  spot->x = (uint16_t)(block->x + placed.x);
  spot->y = (uint16_t)(block->y + placed.y);
  return true;
}

static brasa_status start_block(void) {
  if (blocks_used == blocks.count) {
    if (!array_reserve(blocks, blocks.count + 1)) return 0;
    if (!textures_reserve(BLOCK_SIDE, BLOCK_SIDE, &blocks.items[blocks.count])) return 0;
    blocks.count++;
  }
  blocks_used++;
  used += (size_t)BLOCK_SIDE * BLOCK_SIDE * 4;
  stbrp_init_target(&packer, BLOCK_SIDE, BLOCK_SIDE, nodes, BLOCK_SIDE);
  return BRASA_OK;
}

brasa_status atlas_add(int width, int height, const uint8_t *pixels, texture_spot *spot) {
  lifetime_on_end_game(forget);
  *spot = (texture_spot){.width = (uint16_t)width, .height = (uint16_t)height};
  bool giant = width > BLOCK_SIDE || height > BLOCK_SIDE;
  if (!(giant ? add_giant(spot) : pack(spot) || (start_block() && pack(spot)))) return 0;
  textures_upload(spot, pixels);
  return BRASA_OK;
}

size_t atlas_used(void) { return used; }

void atlas_empty(void) {
  while (giants.count > 0) textures_release(giants.items[--giants.count].texture);
  blocks_used = 0;
  used = 0;
}
