#include "gfx/batches.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "core/error.h"
#include "core/numbers.h"
#include "gfx/materials.h"
#include "gfx/shader.h"
#include "gfx/surface.h"
#include "gfx/textures.h"

enum { VARIANT_TEXTURED = 4, VARIANT_LINEAR = 8, VARIANT_REPLACE = 16, VARIANT_COUNT = 32 }; // with the NEEDS_ bits

typedef struct {
  GLuint program;
  GLint view, texel_size;
} variant;

// These last as long as the OpenGL context.
static variant variants[VARIANT_COUNT];
static GLuint vertex_array, buffer;
static int32_t buffer_capacity, buffer_used, layer_start; // in records

static const struct {
  GLint size;
  GLenum type;
  GLboolean normalised;
  size_t offset;
} ATTRIBUTES[] = {
    {2, GL_FLOAT, GL_FALSE, offsetof(record, x)},
    {4, GL_FLOAT, GL_FALSE, offsetof(record, axes)},
    {4, GL_UNSIGNED_SHORT, GL_FALSE, offsetof(record, texels)},
    {4, GL_UNSIGNED_BYTE, GL_TRUE, offsetof(record, color)},
    {1, GL_UNSIGNED_INT, GL_FALSE, offsetof(record, form)},
};
enum { ATTRIBUTE_COUNT = sizeof ATTRIBUTES / sizeof *ATTRIBUTES };

static void bind_buffer(void) {
  bool fresh = !vertex_array;
  if (fresh) {
    glGenVertexArrays(1, &vertex_array);
    glGenBuffers(1, &buffer);
  }
  glBindVertexArray(vertex_array);
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  for (GLuint i = 0; fresh && i < ATTRIBUTE_COUNT; i++) {
    glEnableVertexAttribArray(i);
    glVertexAttribDivisor(i, 1);
  }
}

void batches_begin_frame(void) { buffer_used = 0; }

// A frame's layers follow each other in one buffer. The driver would otherwise allocate for each of them.
static brasa_status upload(const layer *drawn) {
  enum { USUAL_LIMIT = 1 << 18 };
  int32_t count = drawn->records.count;
  if (count == 0) return BRASA_OK;
  bind_buffer();
  if (count > buffer_capacity - buffer_used) {
    int32_t wanted = SDL_max(SDL_min(buffer_used + count, USUAL_LIMIT), count);
    if (wanted > buffer_capacity) {
      buffer_capacity = wanted + wanted / 4;
      glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)sizeof(record) * buffer_capacity, NULL, GL_STREAM_DRAW);
    }
    buffer_used = 0;
  }
  GLsizeiptr size = (GLsizeiptr)sizeof(record) * count;
  GLbitfield how = buffer_used ? GL_MAP_INVALIDATE_RANGE_BIT | GL_MAP_UNSYNCHRONIZED_BIT : GL_MAP_INVALIDATE_BUFFER_BIT;
  void *room = glMapBufferRange(GL_ARRAY_BUFFER, (GLintptr)sizeof(record) * buffer_used, size, GL_MAP_WRITE_BIT | how);
  if (!room) {
    buffer_capacity = buffer_used = 0;
    return fail("the GPU has no memory left for %d sprites, letters and shapes", count);
  }
  memcpy(room, drawn->records.items, (size_t)size);
  glUnmapBuffer(GL_ARRAY_BUFFER);
  layer_start = buffer_used;
  buffer_used += count;
  return BRASA_OK;
}

// OpenGL 3.3 has no base instance, so the attributes are pointed at each batch's first record.
static void point_at(int32_t first) {
  for (GLuint i = 0; i < ATTRIBUTE_COUNT; i++) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes a buffer offset as a pointer
    const void *offset = (const void *)((size_t)(layer_start + first) * sizeof(record) + ATTRIBUTES[i].offset);
    glVertexAttribPointer(i, ATTRIBUTES[i].size, ATTRIBUTES[i].type, ATTRIBUTES[i].normalised, sizeof(record), offset);
  }
}

static const variant *variant_for(const batch *drawn) {
  uint32_t bits =
      drawn->needs | (drawn->key & KEY_TEXTURE ? VARIANT_TEXTURED : 0) | (drawn->key & KEY_LINEAR ? VARIANT_LINEAR : 0);
  if (drawn->key & KEY_REPLACE && bits & NEEDS_ROUND) bits |= VARIANT_REPLACE;
  variant *chosen = &variants[bits];
  if (chosen->program) return chosen;
  char definitions[128];
  snprintf(definitions, sizeof definitions,
           "#define TINT %u\n#define ROUND %u\n#define TEXTURED %u\n#define LINEAR %u\n#define REPLACE %u\n",
           bits & NEEDS_TINT, bits & NEEDS_ROUND, bits & VARIANT_TEXTURED, bits & VARIANT_LINEAR,
           bits & VARIANT_REPLACE);
  chosen->program = shader_build("records", definitions);
  if (!chosen->program) return NULL;
  chosen->view = glGetUniformLocation(chosen->program, "view");
  chosen->texel_size = glGetUniformLocation(chosen->program, "texel_size");
  return chosen;
}

static device_box clipped(batch_key key, const layer_view *view) {
  const clip_box *clip = layers_clip(key >> KEY_CLIP_SHIFT);
  device_box bounds = view->bounds;
  if (!clip) return bounds;
  double left = INFINITY, top = INFINITY, right = -INFINITY, bottom = -INFINITY;
  for (int corner = 0; corner < 4; corner++) {
    double x = (corner & 1 ? clip->right : clip->left) - view->centre_x;
    double y = (corner & 2 ? clip->bottom : clip->top) - view->centre_y;
    double device_x = ceil(view->matrix[0] * x + view->matrix[2] * y + view->device_centre_x - 0.5);
    double device_y = ceil(view->matrix[1] * x + view->matrix[3] * y + view->device_centre_y - 0.5);
    left = fmin(left, device_x);
    top = fmin(top, device_y);
    right = fmax(right, device_x);
    bottom = fmax(bottom, device_y);
  }
  return (device_box){(int)clamp(left, bounds.left, bounds.right), (int)clamp(top, bounds.top, bounds.bottom),
                      (int)clamp(right, bounds.left, bounds.right), (int)clamp(bottom, bounds.top, bounds.bottom)};
}

// What is already set in OpenGL, so that a run of small batches changes only what differs.
typedef struct {
  const variant *variant;
  batch_key key;
  int texture_width, texture_height;
  bool usable; // whether the key's material could be bound
} bound_state;

static brasa_status draw_records(const batch *drawn, int32_t count, const layer_view *view, bound_state *bound) {
  int width = 1, height = 1;
  uint16_t texture = drawn->key & KEY_TEXTURE;
  if (texture && !textures_bind(texture, drawn->key & KEY_LINEAR, &width, &height)) return BRASA_OK;
  const variant *wanted = variant_for(drawn);
  if (!wanted) return 0;
  if (!bound->variant) bind_buffer();
  if (wanted != bound->variant) {
    glUseProgram(wanted->program);
    shader_set_view(wanted->view, view);
  }
  if (wanted != bound->variant || width != bound->texture_width || height != bound->texture_height)
    glUniform2f(wanted->texel_size, 1.0F / (float)width, 1.0F / (float)height);
  *bound = (bound_state){wanted, bound->key, width, height, false};
  point_at(drawn->first);
  glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
  return BRASA_OK;
}

static brasa_status draw_with_material(const batch *drawn, int32_t count, const layer_view *view, bool is_bound,
                                       bound_state *bound) {
  if (!is_bound || !bound->usable || materials_read_behind(key_material(drawn->key))) {
    int width = 1, height = 1;
    uint16_t texture = drawn->key & KEY_TEXTURE;
    bound->usable = !texture || textures_bind(texture, drawn->key & KEY_LINEAR, &width, &height);
    if (bound->usable && !materials_bind(drawn->key, view, width, height, &bound->usable)) return 0;
    if (!bound->usable) return BRASA_OK;
    if (materials_read_behind(key_material(drawn->key))) surface_scissor(clipped(drawn->key, view));
  }
  if (drawn->render) return drawn->render(view, drawn->subject, drawn->part);
  materials_set_shape(&(material_shape){.kind = SHAPE_RECORDS});
  bind_buffer();
  point_at(drawn->first);
  glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
  return BRASA_OK;
}

static void set_blending(batch_key key) {
  (key & KEY_REPLACE ? glDisable : glEnable)(GL_BLEND);
  glBlendFuncSeparate(key & KEY_MULTIPLY ? GL_DST_COLOR : GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE,
                      GL_ONE_MINUS_SRC_ALPHA);
}

brasa_status batches_render(layer *drawn, const layer_view *view) {
  layer_seal(drawn);
  if (!upload(drawn)) return 0;
  bound_state bound = {0};
  for (int32_t i = 0; i < drawn->batches.count; i++) {
    const batch *next = &drawn->batches.items[i];
    batch_key changed = i == 0 ? UINT64_MAX : next->key ^ bound.key;
    bound.key = next->key;
    if (changed >> KEY_CLIP_SHIFT) surface_scissor(clipped(next->key, view));
    if (changed & (KEY_MULTIPLY | KEY_REPLACE)) set_blending(next->key);
    int32_t count = (i + 1 < drawn->batches.count ? next[1].first : drawn->records.count) - next->first;
    brasa_status status;
    if (key_material(next->key))
      status = draw_with_material(next, count, view, changed == 0, &bound);
    else
      status = next->render ? next->render(view, next->subject, next->part) : draw_records(next, count, view, &bound);
    if (!status) return 0;
    if (next->render || key_material(next->key)) bound.variant = NULL;
  }
  return BRASA_OK;
}
