// Drawing and measuring UTF-8 text. Layout is in game pixels and does not depend on the window; glyphs are made at the
// size at which the display shows them.
//
// Where `spanned` is true, the spans added since brasa_text_clear_spans stand in for `text`. `font_number` is that of a
// font's handle, or 0 for the pen's font. A `wrap` that is not finite stands for the font's own.
#pragma once

#include "brasa/font.h"

enum { BRASA_TEXT_SIZE_LIMIT = 4194304, BRASA_SPAN_LIMIT = 65535 };

typedef enum { BRASA_VALIGN_TOP, BRASA_VALIGN_MIDDLE, BRASA_VALIGN_BASELINE, BRASA_VALIGN_BOTTOM } brasa_valign;

/// Starts a new list of spans.
BRASA_API void brasa_text_clear_spans(void);

/// Adds a span. If it is `colored`, `color` replaces its font's fill. Font 0 is that of the whole text.
BRASA_API brasa_status brasa_text_add_span(const char *text, size_t text_size, uint32_t font_number, bool bold,
                                           bool italic, bool colored, uint32_t color);

/// Draws the first `letters` letters of a text. Lines are aligned in a box `wrap` wide that starts at `x`, or on `x`
/// itself if `wrap` is not finite.
BRASA_API brasa_status brasa_text_draw(const char *text, size_t text_size, bool spanned, float x, float y, float wrap,
                                       brasa_align align, brasa_valign valign, float letters);

/// The size of a text's lines, and the number of its letters as a reader would count them.
BRASA_API brasa_status brasa_text_measure(const char *text, size_t text_size, bool spanned, uint32_t font_number,
                                          float wrap, double *width, double *height, int32_t *letters);

/// The top and the height of a caret that has `offset` bytes before it, in a text drawn at 0, 0.
BRASA_API brasa_status brasa_text_caret(const char *text, size_t text_size, bool spanned, uint32_t font_number,
                                        float wrap, brasa_align align, double offset, double *x, double *y,
                                        double *height);

/// The number of bytes before the caret that lies nearest to a point, in a text drawn at 0, 0.
BRASA_API brasa_status brasa_text_offset_at(const char *text, size_t text_size, bool spanned, uint32_t font_number,
                                            float wrap, brasa_align align, double x, double y, int32_t *offset);

/// The offset that lies `letters` letters after `offset`, or before it if that is negative.
BRASA_API brasa_status brasa_text_move_caret(const char *text, size_t text_size, bool spanned, uint32_t font_number,
                                             double offset, double letters, int32_t *moved);

/// The bytes that rasterised glyphs take up, in the atlas and in tables.
BRASA_API double brasa_text_glyph_memory(void);

/// Starts keeping the texts that are drawn.
BRASA_API void brasa_text_start_transcript(void);

/// Stops keeping them and returns them, each after its length in decimal and a colon.
BRASA_API const char *brasa_text_end_transcript(size_t *size);
