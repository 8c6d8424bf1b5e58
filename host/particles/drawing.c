// Renders an emitter with one draw call. The GPU gets the arrays as they are, and works out the ramps and the corners.
#include <stdio.h>

#include "core/lifetime.h"
#include "gfx/image.h"
#include "gfx/shader.h"
#include "particles/emitter.h"

enum {
  LOOK_IMAGE = 3,
  LOOK_MASK = 3,
  VARIANT_MOVING = 4,
  VARIANT_VARIED = 8,
  VARIANT_CLAMPED = 16,
  VARIANT_COUNT = 32
};

typedef struct {
  GLuint program;
  GLint view, sizes, colors, style;
} variant;

// What brasa_emitter_draw was given.
typedef struct {
  brasa_image picture;
  uint32_t tint;
  double lag;
} drawing;

static ARRAY(drawing) drawings;
static uint32_t drawings_pass;

// These last as long as the OpenGL context.
static variant variants[VARIANT_COUNT];
static GLuint vertex_array, buffers[PART_COUNT];
static int32_t buffer_lengths[PART_COUNT];

static void free_all(void) { array_free(drawings); }

static const variant *variant_for(unsigned bits) {
  variant *chosen = &variants[bits];
  if (chosen->program) return chosen;
  char definitions[128];
  snprintf(definitions, sizeof definitions,
           "#define LOOK %u\n#define MOVING %u\n#define VARIED %u\n#define CLAMPED %u\n", bits & LOOK_MASK,
           bits & VARIANT_MOVING, bits & VARIANT_VARIED, bits & VARIANT_CLAMPED);
  GLuint program = shader_build("particles", definitions);
  if (!program) return NULL;
  *chosen = (variant){program, glGetUniformLocation(program, "view"), glGetUniformLocation(program, "sizes"),
                      glGetUniformLocation(program, "colors"), glGetUniformLocation(program, "style")};
  return chosen;
}

static void bind_array(void) {
  if (vertex_array) {
    glBindVertexArray(vertex_array);
    return;
  }
  glGenVertexArrays(1, &vertex_array);
  glBindVertexArray(vertex_array);
  uint16_t indices[PARTICLE_GROUP][6];
  for (int i = 0; i < PARTICLE_GROUP * 6; i++) indices[i / 6][i % 6] = (uint16_t)(i / 6 * 4 + i % 6 / 3 + i % 3);
  GLuint index_buffer;
  glGenBuffers(1, &index_buffer);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, index_buffer);
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
  glGenBuffers(PART_COUNT, buffers);
  for (int part = 0; part < PART_COUNT; part++) {
    glBindBuffer(GL_ARRAY_BUFFER, buffers[part]);
    for (int half = 0; half < part_width(part); half++) {
      GLuint location = (GLuint)(part * 2 + half);
      // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes a buffer offset as a pointer
      const void *offset = (const void *)((size_t)half * PARTICLE_GROUP * sizeof(float));
      glVertexAttribPointer(location, PARTICLE_GROUP, GL_FLOAT, GL_FALSE,
                            part_width(part) * PARTICLE_GROUP * (GLsizei)sizeof(float), offset);
      glVertexAttribDivisor(location, 1);
    }
  }
}

static void upload(const emitter *source, int32_t groups, unsigned bits) {
  bind_array();
  const bool needed[PART_COUNT] = {true, bits & VARIANT_MOVING, true, bits & VARIANT_VARIED, bits & VARIANT_VARIED};
  for (int part = 0; part < PART_COUNT; part++) {
    for (int half = 0; half < part_width(part); half++)
      (needed[part] ? glEnableVertexAttribArray : glDisableVertexAttribArray)((GLuint)(part * 2 + half));
    if (!needed[part]) continue;
    // A buffer that keeps its size keeps its memory, which is worth sending some spare room for.
    int32_t count = groups * PARTICLE_GROUP * part_width(part), room = source->parts[part].capacity;
    int32_t *length = &buffer_lengths[part];
    if (*length < count || *length > count + count / 4 || *length > room)
      *length = count + count / 8 < room ? count + count / 8 : room;
    glBindBuffer(GL_ARRAY_BUFFER, buffers[part]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)sizeof(float) * *length, source->parts[part].items, GL_STREAM_DRAW);
  }
}

static void set_style(const variant *bound, const emitter *source, const drawing *drawn, const image *shown,
                      const float texel[2]) {
  const brasa_emission *how = &source->emission;
  static const float WHITE[] = {1, 1, 1, 1};
  static const image BLANK = {.width = 4, .height = 4, .quad_width = 4, .quad_height = 4, .pivot_x = 2, .pivot_y = 2};
  shown = shown ? shown : &BLANK;
  float width = shown->width,
        style[6][4] = {
            {fmaxf((float)source->size_count, 1), fmaxf((float)source->color_count, 1),
             (float)(drawn->lag * source->dt), (float)how->stretch},
            {(float)how->spin_min, (float)how->spin_max, (float)how->variation, shown->form & FORM_TURNED ? 1 : 0},
            {(shown->left - shown->pivot_x) / width, (shown->top - shown->pivot_y) / width, shown->quad_width / width,
             shown->quad_height / width},
            {texel[0], texel[1], (float)emitter_length(source)}};
  for (int i = 0; i < 4; i++) {
    style[4][i] = (float)shown->texels[i] * texel[i & 1];
    style[5][i] = (float)(drawn->tint >> i * 8 & 255) / 255;
  }
  glUniform4fv(bound->style, 6, style[0]);
  glUniform1fv(bound->sizes, (GLsizei)style[0][0], source->size_count ? source->sizes : &width);
  glUniform4fv(bound->colors, (GLsizei)style[0][1], source->color_count ? source->colors[0] : WHITE);
}

static brasa_status render(const layer_view *view, uint32_t subject, uint32_t part) {
  const emitter *source = pool_find(&emitters, subject);
  const drawing *drawn = &drawings.items[part];
  const image *shown = drawn->picture ? pool_find(&images, drawn->picture) : NULL;
  int width = 1, height = 1;
  if (!source || (drawn->picture && !shown)) return BRASA_OK;
  if (shown && !textures_bind(shown->key & KEY_TEXTURE, shown->key & KEY_LINEAR, &width, &height)) return BRASA_OK;
  const brasa_emission *how = &source->emission;
  unsigned bits = shown ? LOOK_IMAGE : (unsigned)how->look % LOOK_IMAGE;
  if (drawn->lag > 0 || how->stretch > 0) bits |= VARIANT_MOVING;
  if (how->spin_min != 0 || how->spin_max != 0 || how->variation > 0) bits |= VARIANT_VARIED;
  if (shown && shown->key & KEY_LINEAR) bits |= VARIANT_CLAMPED;
  const variant *bound = variant_for(bits);
  if (!bound) return 0;
  double origin_lag = how->attached ? drawn->lag : 0;
  layer_view from_origin = *view;
  from_origin.centre_x -= source->origin_x + (source->from_x - source->x) * origin_lag;
  from_origin.centre_y -= source->origin_y + (source->from_y - source->y) * origin_lag;
  glUseProgram(bound->program);
  shader_set_view(bound->view, &from_origin);
  set_style(bound, source, drawn, shown, (float[]){1 / (float)width, 1 / (float)height});
  int32_t groups = (emitter_length(source) + PARTICLE_GROUP - 1) / PARTICLE_GROUP;
  upload(source, groups, bits);
  glDrawElementsInstanced(GL_TRIANGLES, PARTICLE_GROUP * 6, GL_UNSIGNED_SHORT, NULL, groups);
  return BRASA_OK;
}

brasa_status brasa_emitter_draw(brasa_emitter self, uint32_t picture, double lag) {
  const emitter *found = pool_get(&emitters, self);
  if (!found || (picture && !pool_get(&images, picture))) return 0;
  if (found->alive == 0) return BRASA_OK;
  if (drawings_pass != layers_pass) drawings.count = 0;
  drawings_pass = layers_pass;
  lifetime_on_end_game(free_all);
  batch_key key = pen.key & ~((batch_key)KEY_MATERIAL_MASK << KEY_MATERIAL_SHIFT);
  return array_push(drawings, (drawing){picture, pen.record_color, lag}) &&
         layer_append_custom(pen.layer, key, render, self, (uint32_t)drawings.count - 1);
}
