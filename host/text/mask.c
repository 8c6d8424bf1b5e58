#include "text/mask.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"
#include "core/numbers.h"

enum { BLUR_PASSES = 3 }; // three box filters are within a few percent of a Gaussian

brasa_status mask_allocate(mask *blank) {
  blank->cover = calloc((size_t)blank->width * (size_t)blank->height + 1, sizeof(float));
  return blank->cover || fail("out of memory");
}

brasa_status mask_copy(const mask *original, mask *copy) {
  *copy = *original;
  if (!mask_allocate(copy)) return 0;
  memcpy(copy->cover, original->cover, (size_t)copy->width * (size_t)copy->height * sizeof *copy->cover);
  return BRASA_OK;
}

void mask_subtract(mask *changed, const mask *other) {
  for (int i = 0; i < changed->width * changed->height; i++)
    changed->cover[i] = clampf(changed->cover[i] - other->cover[i], 0, 1);
}

brasa_status mask_resample(mask *changed, int columns, float shift, float slant, int margin) {
  float narrow = 1 / (float)columns, start = (float)changed->left * narrow + shift;
  int left = (int)floorf(start - slant * (float)(changed->top + changed->height));
  int right = (int)ceilf(start + (float)changed->width * narrow - slant * (float)changed->top) + 1;
  mask result = {left - margin, changed->top - margin, right - left + 2 * margin, changed->height + 2 * margin, NULL};
  if (!mask_allocate(&result)) return 0;
  for (int y = 0; y < changed->height; y++) {
    const float *from = changed->cover + y * changed->width;
    float *to = result.cover + (y + margin) * result.width;
    // The row starts `late` after a narrow column of the result, so a pixel takes part of the first and the last.
    float row_start = (start - slant * ((float)(changed->top + y) + 0.5F) - (float)result.left) * (float)columns;
    int x = 0, whole = (int)row_start, end = columns - whole % columns;
    float late = row_start - (float)whole, carried = 0;
    for (to += whole / columns; x < changed->width; end += columns) {
      float sum = carried;
      for (; x < end && x < changed->width; x++) sum += from[x];
      carried = x == end ? from[x - 1] * late : 0;
      *to++ = (sum - carried) * narrow;
    }
    *to = carried * narrow;
  }
  free(changed->cover);
  *changed = result;
  return BRASA_OK;
}

brasa_status mask_widen(mask *changed, int columns) {
  mask result = {changed->left - columns / 2, changed->top, changed->width + columns, changed->height, NULL};
  if (!mask_allocate(&result)) return 0;
  for (int y = 0; y < changed->height; y++) {
    for (int x = 0; x < changed->width; x++) {
      float *to = result.cover + y * result.width + x;
      for (int i = 0; i <= columns; i++) to[i] = fmaxf(to[i], changed->cover[y * changed->width + x]);
    }
  }
  free(changed->cover);
  *changed = result;
  return BRASA_OK;
}

// The covered pixel that gives the shortest way to the glyph's edge, which lies `depth` beyond that pixel's centre.
typedef struct {
  float x, y, depth, distance;
} nearest_edge;

static inline void offer(nearest_edge *to, int x, int y, const nearest_edge *from) {
  float across = from->x - (float)x, down = from->y - (float)y, room = to->distance - from->depth;
  float squared = across * across + down * down;
  if (room > 0 && squared < room * room)
    *to = (nearest_edge){from->x, from->y, from->depth, sqrtf(squared) + from->depth};
}

// Hands nearest edges on from each row to the next in the direction `step`, and both ways along it.
static void sweep(nearest_edge *edges, int width, int height, int step) {
  for (int y = step > 0 ? 1 : height - 2; y >= 0 && y < height; y += step) {
    nearest_edge *row = edges + y * width;
    const nearest_edge *before = row - step * width;
    for (int x = 0; x < width; x++) {
      if (row[x].distance < 0) continue;
      for (int other = x > 0 ? x - 1 : 0; other <= x + 1 && other < width; other++)
        offer(&row[x], x, y, &before[other]);
      if (x > 0) offer(&row[x], x, y, &row[x - 1]);
    }
    for (int x = width - 2; x >= 0; x--) offer(&row[x], x, y, &row[x + 1]);
  }
}

brasa_status mask_spread(mask *changed, float distance) {
  int count = changed->width * changed->height;
  nearest_edge *edges = calloc((size_t)count + 1, sizeof *edges);
  if (!edges) return fail("out of memory");
  for (int i = 0; i < count; i++) {
    float depth = changed->cover[i] > 0.02F ? 0.5F - changed->cover[i] : INFINITY;
    int row = i / changed->width;
    edges[i] = (nearest_edge){(float)(i % changed->width), (float)row, depth, depth};
  }
  sweep(edges, changed->width, changed->height, 1);
  sweep(edges, changed->width, changed->height, -1);
  for (int i = 0; i < count; i++) changed->cover[i] = clampf(distance + 0.5F - edges[i].distance, 0, 1);
  free(edges);
  return BRASA_OK;
}

void mask_harden(mask *changed) {
  for (int i = 0; i < changed->width * changed->height; i++) changed->cover[i] = changed->cover[i] >= 0.5F ? 1 : 0;
}

// The largest box whose variance is no more than one pass's share.
static int box_radius(float deviation) { return (int)(sqrtf(12 * deviation * deviation / BLUR_PASSES + 1) / 2 - 0.5F); }

int mask_blur_reach(float deviation) { return deviation > 0 ? BLUR_PASSES * (box_radius(deviation) + 1) : 0; }

// Blurs `count` values that lie `stride` apart. `padded` has room for them, between zeros that reach past the box.
static void blur_line(float *values, int count, int stride, float deviation, float *padded) {
  int radius = box_radius(deviation);
  float variance = deviation * deviation / BLUR_PASSES, whole = (float)radius;
  // The weight of one more value on each side, which makes up the rest of the variance.
  float rim = (2 * whole + 1) * (variance - whole * (whole + 1) / 3) / (2 * ((whole + 1) * (whole + 1) - variance));
  float share = 1 / (2 * whole + 1 + 2 * rim);
  for (int pass = 0; pass < BLUR_PASSES; pass++) {
    float sum = 0;
    for (int i = 0; i < count; i++) padded[i] = values[i * stride];
    for (int i = 0; i < radius; i++) sum += padded[i];
    for (int i = 0; i < count; i++) {
      sum += padded[i + radius] - padded[i - radius - 1];
      values[i * stride] = (sum + rim * (padded[i - radius - 1] + padded[i + radius + 1])) * share;
    }
  }
  for (int i = 0; i < count; i++) padded[i] = 0;
}

brasa_status mask_blur(mask *changed, float deviation) {
  int rim = box_radius(deviation) + 1, width = changed->width, height = changed->height;
  float *line = calloc((size_t)width + (size_t)height + 2 * (size_t)rim, sizeof *line);
  if (!line) return fail("out of memory");
  for (int y = 0; y < height; y++) blur_line(changed->cover + y * width, width, 1, deviation, line + rim);
  for (int x = 0; x < width; x++) blur_line(changed->cover + x, height, width, deviation, line + rim);
  free(line);
  return BRASA_OK;
}
