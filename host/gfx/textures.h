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

// Gives back one spot of a texture, which goes with its last one.
void textures_release(uint32_t texture);

// Frees the memory of textures that have gone and that nothing has taken over since. It is for the start of a frame.
void textures_trim(void);

// Whether the texture is an atlas page, whose texel 0, 0 is white so that shapes can share its batches.
bool textures_is_page(uint16_t texture);

// Binds a texture to the active unit and gives its size. Returns false if it has been freed.
bool textures_bind(uint16_t texture, bool linear, int *width, int *height);

// Reserves a whole texture, which can be drawn into. With `hdr` it holds half floats, if the GPU can draw into those.
brasa_status textures_reserve_alone(int width, int height, bool hdr, texture_spot *spot);

// Reserves a texture that holds a copy of a spot. Returns 0 after a failure.
uint16_t textures_copy(const texture_spot *spot);

// The spot that is all of a texture.
texture_spot textures_whole(uint16_t texture);

bool textures_is_hdr(uint16_t texture);

// OpenGL's names for a texture and for the framebuffer that draws into it. A freed texture has 0.
uint32_t textures_name(uint16_t texture);
uint32_t textures_framebuffer(uint16_t texture);
