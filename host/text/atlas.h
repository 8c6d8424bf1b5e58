// Room for glyphs, in blocks of the pages that sprites use. It is only ever given back all at once.
#pragma once

#include "gfx/textures.h"

// Finds room for a picture and fills it.
brasa_status atlas_add(int width, int height, const uint8_t *pixels, texture_spot *spot);

// The bytes of the blocks that are in use.
size_t atlas_used(void);

// Makes all of the room free again.
void atlas_empty(void);
