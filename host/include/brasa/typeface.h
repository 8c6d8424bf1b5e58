// A typeface is the glyphs of one file, at no particular size: the outlines of a TrueType or OpenType font, or the
// pictures of a bitmap font.
#pragma once

#include "brasa/core.h"

enum { BRASA_SHEET_GLYPH_LIMIT = 65535, BRASA_SHEET_PAGE_LIMIT = 64, BRASA_SHEET_SIDE_LIMIT = 1024 };

/// The glyphs of one font file.
BRASA_HANDLE(brasa_typeface);

typedef enum { BRASA_BUILT_IN_FONT_SANS, BRASA_BUILT_IN_FONT_BOLD, BRASA_BUILT_IN_FONT_MONO } brasa_built_in_font;

/// The measurements of a bitmap font, in its own pixels.
typedef struct {
  int32_t size;        ///< The size at which one of its pixels is one of the game's
  int32_t line_height; ///< From one line to the next
  int32_t baseline;    ///< From the top of a line
} brasa_sheet_metrics;

/// One of the typefaces in the binary.
BRASA_API brasa_typeface brasa_typeface_built_in(brasa_built_in_font name);

/// Reads a TrueType or OpenType file, or the first font of a collection.
BRASA_API brasa_typeface brasa_typeface_load(const char *path);

/// Makes a bitmap font. `pages` holds the paths of its images, each followed by a zero byte. `glyphs` holds nine
/// numbers for each character: its code point, page, x, y, width, height, offset across and down, and advance.
/// `kerning` holds three for each pair: two code points and an amount.
BRASA_API brasa_typeface brasa_typeface_load_sheet(const brasa_sheet_metrics *metrics, const char *pages,
                                                   size_t pages_size, const int32_t *glyphs, int32_t glyphs_count,
                                                   const int32_t *kerning, int32_t kerning_count);

/// The width and height of an image file, for cutting it into a grid of glyphs.
BRASA_API brasa_status brasa_typeface_page_size(const char *path, int32_t *width, int32_t *height);

/// Moves the glyphs of `source` into `target`, whose fonts follow. `source` becomes stale.
BRASA_API brasa_status brasa_typeface_replace(brasa_typeface target, brasa_typeface source);
