// Each layer holds a pass's records, in batches that one instanced draw can render. A batch ends only when the texture,
// the filter, the clip, the material, multiplying or replacing changes: tint, adding and shapes are all in the record.
#pragma once

#include "brasa/gfx.h"
#include "core/array.h"

// What a record's `form` says of it; assets/shaders/records.vert has the same values.
enum {
  FORM_SOLID = 1,    // not textured
  FORM_ROUND = 2,    // the ellipse inside the parallelogram; texels[0] is its hole's radius, in 65535ths
  FORM_TRIANGLE = 4, // `axes` holds the second and third corners themselves, so that neighbours meet exactly
  FORM_TURNED = 8,   // the texels are stored a quarter turn clockwise
};

// A parallelogram, in the layer's coordinates.
typedef struct {
  float x, y;         // its first corner
  float axes[4];      // its top edge and its left edge, as vectors
  uint16_t texels[4]; // left, top, right, bottom
  uint32_t color;     // premultiplied; with no alpha, it adds
  uint32_t form;
} record;

// What the records of a batch share. The low bits are the texture.
typedef uint64_t batch_key;
enum { KEY_TEXTURE = 0xffff, KEY_LINEAR = 1 << 16, KEY_MULTIPLY = 1 << 17, KEY_REPLACE = 1 << 18 };
enum { KEY_MATERIAL_SHIFT = 19, KEY_MATERIAL_MASK = (1 << 21) - 1, KEY_CLIP_SHIFT = 40 };

static inline uint32_t key_material(batch_key key) { return key >> KEY_MATERIAL_SHIFT & KEY_MATERIAL_MASK; }

// What a batch needs of its shader. Leaving out the rest is what makes software rendering fast.
enum { NEEDS_TINT = 1, NEEDS_ROUND = 2 };

// Device pixels, from the top left.
typedef struct {
  int left, top, right, bottom;
} device_box;

// How a pass sees a layer: device = matrix * (point - centre) + device_centre, with y down.
typedef struct {
  double matrix[4]; // the images of the x and y axes
  double centre_x, centre_y, device_centre_x, device_centre_y;
  double left, top, right, bottom; // the bounds of what is visible, in the layer's coordinates
  device_box bounds;               // where it is shown
} layer_view;

// Renders something with OpenGL state of its own, such as a tile map. Blending and the scissor are set for it, and it
// may change the program, the vertex array, the buffers and the textures, but leaves texture unit 0 active. If
// its key has a material, that and the key's texture are bound, and it leaves both so.
typedef brasa_status (*custom_renderer)(const layer_view *view, uint32_t subject, uint32_t part);

typedef struct {
  batch_key key;
  int32_t first; // its records end where the next batch's begin
  uint32_t needs;
  custom_renderer render; // if set, the batch has no records
  uint32_t subject, part;
  uint64_t serial; // layers_serial when it was started
} batch;

typedef struct {
  batch_key key;       // a textured record with this key may join the last batch
  batch_key solid_key; // likewise for a solid one
  uint32_t needs;      // the last batch's, until layer_seal
  ARRAY(record) records;
  ARRAY(batch) batches;
} layer;

typedef struct {
  double left, top, right, bottom;
} clip_box;

extern layer layers[BRASA_LAYER_COUNT];

// Changes whenever the layers are emptied, after which no record refers to any texture.
extern uint32_t layers_pass;

// Counts the batches that were ever started.
extern uint64_t layers_serial;

// What layer_append calls when the last batch does not fit or the records are full.
brasa_status layer_prepare(layer *into, batch_key key, int32_t count);

// Appends `count` records for the caller to fill. A key with no texture is for solid records. NULL is a failure.
static inline record *layer_append(layer *into, batch_key key, uint32_t needs, int32_t count) {
  bool fits =
      key == (key & KEY_TEXTURE ? into->key : into->solid_key) && count <= into->records.capacity - into->records.count;
  if (__builtin_expect(!fits, 0) && !layer_prepare(into, key, count)) return NULL;
  record *first = into->records.items + into->records.count;
  into->records.count += count;
  into->needs |= needs;
  return first;
}

// Appends a call of `render`, with the clip and blending in `key`.
brasa_status layer_append_custom(layer *into, batch_key key, custom_renderer render, uint32_t subject, uint32_t part);

// Completes the last batch.
void layer_seal(layer *finished);

// Keeps a clip until the layers are emptied, and gives its number, from 1, or 0 after a failure.
uint32_t layers_add_clip(clip_box box);

// The clip of that number, or NULL for none.
const clip_box *layers_clip(uint32_t number);

// Makes the next record start a batch.
void layer_close(layer *closed);

// Calls `release(resource)` when the layers are next emptied: for what records may still refer to.
brasa_status layers_defer(void (*release)(uint32_t), uint32_t resource);

bool layers_are_locked(void);

// Whether nothing has been drawn in this pass.
bool layers_are_empty(void);

// Drops the records of a set of BRASA_LAYER_COUNT layers.
void layers_forget(layer *set);

// Frees their memory too.
void layers_free(layer *set);

// Ends the pass.
void layers_empty(void);
