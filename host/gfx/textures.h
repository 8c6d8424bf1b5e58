// Textures, and the atlas pages that small pictures share. Pixels are premultiplied RGBA bytes.
#pragma once

#include "brasa/core.h"

enum { ATLAS_PAGE_SIZE = 2048, TEXTURE_LIMIT = 65535 };

// A rectangle of a texture. Texture 0 is none.
typedef struct {
  uint16_t texture, x, y, width, height;
} texture_spot;

// Finds room for a picture: on a page if it is small, else in a texture of its own. Its pixels are undefined.
brasa_status textures_reserve(int width, int height, texture_spot *spot);

// Fills a spot, or a rectangle inside one.
void textures_upload(const texture_spot *spot, const uint8_t *pixels);

// Gives back a reserved spot. A texture is freed with its last one.
void textures_release(const texture_spot *spot);

// Whether the texture is an atlas page, whose texel 0, 0 is white so that shapes can share its batches.
bool textures_is_page(uint16_t texture);

// Binds a texture to the active unit and gives its size. Returns false if it has been freed.
bool textures_bind(uint16_t texture, bool linear, int *width, int *height);
