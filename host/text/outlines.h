// Rasterising a TrueType or OpenType glyph, through SDL2_ttf.
#pragma once

#include "text/mask.h"
#include "text/typeface.h"

// Fails if the font cannot be rasterised. The first glyph does this by itself.
brasa_status outlines_open(typeface *face);

void outlines_close(typeface *face);

// A glyph at `size` pixels to the em, made `columns` times as wide. `hinted` fits it to the rows of pixels. One that is
// blank or damaged has no size.
brasa_status outlines_rasterise(typeface *face, uint32_t glyph, float size, int columns, bool hinted, mask *result);
