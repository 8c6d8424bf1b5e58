// A mask is how much of each pixel a glyph covers. Strokes, shadows, bold and italic are all made by changing one.
#pragma once

#include "brasa/core.h"

typedef struct {
  int left, top; // where its first pixel lies from the glyph's origin on the baseline, with y down
  int width, height;
  float *cover; // rows of values from 0 to 1, for the holder to free
} mask;

// Gives a mask that has its place and size transparent pixels.
brasa_status mask_allocate(mask *blank);

brasa_status mask_copy(const mask *original, mask *copy);

// Takes away what a mask of the same place and size covers.
void mask_subtract(mask *changed, const mask *other);

// Turns every `columns` columns into one, while moving the mask `shift` of the new pixels right, and `slant` more for
// each row above the baseline. It gains `margin` transparent pixels on every side.
brasa_status mask_resample(mask *changed, int columns, float shift, float slant, int margin);

// Makes every stroke `columns` wider.
brasa_status mask_widen(mask *changed, int columns);

// Moves the edge outwards by `distance` pixels, with round corners.
brasa_status mask_spread(mask *changed, float distance);

// Makes every pixel wholly covered or wholly clear.
void mask_harden(mask *changed);

// Blurs by this standard deviation, which needs a margin of mask_blur_reach.
brasa_status mask_blur(mask *changed, float deviation);
int mask_blur_reach(float deviation);
