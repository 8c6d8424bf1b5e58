// A font is typefaces with a size and a look. It never changes, apart from following its files when they are reloaded.
#pragma once

#include "brasa/typeface.h"

enum { BRASA_FONT_SIZE_LIMIT = 4096, BRASA_FALLBACK_LIMIT = 16, BRASA_GRADIENT_LIMIT = 8 };

/// A typeface with a size and a style.
BRASA_HANDLE(brasa_font);

typedef enum { BRASA_ALIGN_AUTO, BRASA_ALIGN_LEFT, BRASA_ALIGN_CENTER, BRASA_ALIGN_RIGHT } brasa_align;

/// A font's size and look. Lengths are in game pixels.
typedef struct {
  double size;           ///< 0 for a bitmap font's own size, or else 14
  bool bold;             ///< Made from the regular typeface if the family has no bold one
  bool italic;           ///< Likewise
  bool pixel;            ///< Drawn in whole game pixels with no smoothing
  bool ligatures;        ///< Whether letters of scripts that do not need it may merge, as in "fi"
  double line_height;    ///< A multiple of the typeface's own
  double letter_spacing; ///< Added between letters
  float wrap;            ///< The width at which lines wrap, unless a call gives one
  brasa_align align;     ///< Used when a call's is "auto"
  brasa_color stroke_color;
  double stroke_thickness; ///< Centred on the outline
  brasa_color shadow_color;
  double shadow_blur; ///< Twice the standard deviation
  double shadow_x;
  double shadow_y;
} brasa_font_look;

/// Makes a font. `faces` holds the regular, bold, italic and bold italic typefaces, and then its own fallbacks. `fill`
/// holds one colour, or a gradient's from top to bottom.
BRASA_API brasa_font brasa_font_create(const brasa_typeface *faces, int32_t faces_count, const brasa_color *fill,
                                       int32_t fill_count, const brasa_font_look *look);

/// Frees the font whose handle has this number, if it still exists.
BRASA_API void brasa_font_destroy(uint32_t number);

/// Sets the typefaces that every font tries for a character that its own lack.
BRASA_API brasa_status brasa_font_set_fallbacks(const brasa_typeface *faces, int32_t faces_count);

/// Makes the pen write in the font whose handle has this number, or in the default font for 0.
BRASA_API brasa_status brasa_font_use(uint32_t number);

/// The distance from one line to the next.
BRASA_API brasa_status brasa_font_line_height(brasa_font self, double *height);

/// The distance from the top of a line to its baseline.
BRASA_API brasa_status brasa_font_baseline(brasa_font self, double *distance);

/// The size in game pixels.
BRASA_API brasa_status brasa_font_size(brasa_font self, double *size);
