#include "gfx/materials.h"

#include "brasa/render.h"
#include "core/lifetime.h"
#include "gfx/image.h"
#include "gfx/programs.h"
#include "gfx/shader.h"
#include "gfx/surface.h"

enum { WORD_LIMIT = 1 << 26, SAMPLER_REPEATS = KEY_LINEAR << 1 };

typedef struct {
  brasa_shader shader;
  GLuint program_name;
  int32_t first; // its place in `words`, where a sampler is a texture, KEY_LINEAR and SAMPLER_REPEATS
} material;

static ARRAY(material) materials; // material N is item N - 1
static ARRAY(uniform_word) words;
static uint32_t pass, epoch;
static texture_spot behind;
static GLint shape_location;

static void free_all(void) {
  array_free(materials);
  array_free(words);
  behind = (texture_spot){0};
}

void materials_outdate(void) { epoch++; }

static brasa_status resolve_sampler(uniform_word *word) {
  image *sampled = word->bits ? pool_find(&images, word->bits) : NULL;
  word->bits = 0;
  if (!sampled || sampled->quad_width == 0 || sampled->quad_height == 0) return BRASA_OK;
  uint16_t texture = image_own_texture(sampled);
  word->bits = texture | (sampled->key & KEY_LINEAR) | (image_is_canvas(sampled) ? 0 : SAMPLER_REPEATS);
  return texture != 0;
}

uint32_t materials_of(brasa_shader shader) {
  program *owner = pool_get(&programs, shader);
  if (!owner) return 0;
  if (pass != layers_pass) {
    pass = layers_pass;
    materials.count = words.count = 0;
    epoch++;
  }
  if (owner->material && owner->material_epoch == epoch) return owner->material;
  int32_t first = words.count, count = owner->words.count;
  if (materials.count == KEY_MATERIAL_MASK - 1 || count > WORD_LIMIT - first)
    return fail("shaders' uniforms are set too often in one frame");
  lifetime_on_end_game(free_all);
  if (!array_reserve(words, first + count)) return 0;
  for (int32_t i = 0; i < count; i++) words.items[first + i] = owner->words.items[i];
  for (int32_t i = 0; i < owner->uniforms.count; i++) {
    const program_uniform *uniform = &owner->uniforms.items[i];
    if (uniform->kind == BRASA_UNIFORM_IMAGE && !resolve_sampler(&words.items[first + uniform->first])) return 0;
  }
  if (!array_push(materials, (material){shader, owner->name, first})) return 0;
  words.count += count;
  owner->material_epoch = epoch;
  return owner->material = (uint32_t)materials.count;
}

brasa_status materials_refresh_pen(void) {
  if (!pen.shader) return BRASA_OK;
  pen.material = materials_of(pen.shader);
  if (!pen.material) pen.shader = 0;
  pen_set_paint(&pen, pen.color, pen.blend);
  return pen.material != 0;
}

// A material's program and values, unless it is stale.
static const program *program_of(uint32_t number, uniform_word **values) {
  if (number < 1 || number > (uint32_t)materials.count) return NULL;
  const material *found = &materials.items[number - 1];
  const program *owner = pool_find(&programs, found->shader);
  *values = words.items ? words.items + found->first : NULL;
  return owner && owner->name == found->program_name ? owner : NULL;
}

bool materials_reads(uint32_t number, uint16_t texture, uint16_t replacement) {
  uniform_word *values;
  const program *owner = program_of(number, &values);
  bool reads = false;
  for (int32_t i = 0; owner && values && i < owner->uniforms.count; i++) {
    GLuint *bits = &values[owner->uniforms.items[i].first].bits;
    if (owner->uniforms.items[i].kind != BRASA_UNIFORM_IMAGE || (*bits & KEY_TEXTURE) != texture) continue;
    reads = true;
    if (replacement) *bits ^= texture ^ replacement;
  }
  return reads;
}

bool materials_read_behind(uint32_t number) {
  uniform_word *values;
  const program *owner = program_of(number, &values);
  return owner && owner->reads_behind;
}

// A sampler object leaves the texture's own filter alone, which another unit may be using.
static void bind_sampler(GLuint unit, uint32_t bits) {
  static GLuint samplers[4]; // they last as long as the OpenGL context
  GLuint *sampler = &samplers[bits / KEY_LINEAR];
  if (!*sampler) {
    GLint filter = bits & KEY_LINEAR ? GL_LINEAR : GL_NEAREST;
    GLint wrap = bits & SAMPLER_REPEATS ? GL_REPEAT : GL_CLAMP_TO_EDGE;
    glGenSamplers(1, sampler);
    glSamplerParameteri(*sampler, GL_TEXTURE_MIN_FILTER, filter);
    glSamplerParameteri(*sampler, GL_TEXTURE_MAG_FILTER, filter);
    glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_S, wrap);
    glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_T, wrap);
  }
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_2D, textures_name(bits & KEY_TEXTURE));
  glBindSampler(unit, *sampler);
  glActiveTexture(GL_TEXTURE0);
}

static void send(const program_uniform *uniform, const uniform_word *value) {
  int32_t parts = uniform->parts;
  if (uniform->kind == BRASA_UNIFORM_MATRIX) {
    const PFNGLUNIFORMMATRIX2FVPROC calls[] = {glUniformMatrix2fv, glUniformMatrix3fv, glUniformMatrix4fv};
    calls[parts / 8](uniform->location, uniform->length, GL_FALSE, &value->real);
  } else if (uniform->kind == BRASA_UNIFORM_FLOAT) {
    const PFNGLUNIFORM1FVPROC calls[] = {glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv};
    calls[parts - 1](uniform->location, uniform->length, &value->real);
  } else if (uniform->kind == BRASA_UNIFORM_UINT) {
    const PFNGLUNIFORM1UIVPROC calls[] = {glUniform1uiv, glUniform2uiv, glUniform3uiv, glUniform4uiv};
    calls[parts - 1](uniform->location, uniform->length, &value->bits);
  } else {
    const PFNGLUNIFORM1IVPROC calls[] = {glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv};
    calls[parts - 1](uniform->location, uniform->length, &value->whole);
  }
}

// The copy only ever grows, so that the window and a canvas can take turns with it.
static brasa_status copy_behind(device_box box) {
  int width = SDL_max(surface.layout.surface_width, behind.width);
  int height = SDL_max(surface.layout.surface_height, behind.height);
  bool hdr = surface.hdr || textures_is_hdr(behind.texture);
  if (width != behind.width || height != behind.height || hdr != textures_is_hdr(behind.texture)) {
    textures_release(behind.texture);
    glActiveTexture(GL_TEXTURE0 + UNIT_BEHIND);
    brasa_status status = textures_reserve_alone(width, height, hdr, &behind);
    glActiveTexture(GL_TEXTURE0);
    if (!status) return 0;
  }
  surface_state drawn = surface;
  surface_use(surface_of_texture(behind.texture, 1));
  surface_copy(&drawn, box, box);
  surface_use(drawn);
  bind_sampler(UNIT_BEHIND, behind.texture | KEY_LINEAR);
  return BRASA_OK;
}

brasa_status materials_bind(batch_key key, const layer_view *view, int width, int height, bool *usable) {
  uniform_word *values;
  const program *owner = program_of(key_material(key), &values);
  *usable = owner != NULL;
  if (!owner) return BRASA_OK;
  if (owner->reads_behind && !copy_behind(view->bounds)) return 0;
  glUseProgram(owner->name);
  shader_set_view(owner->view, view);
  const window_layout *layout = &surface.layout;
  const device_box *box = &view->bounds;
  const GLfloat frame[][4] = {
      {(float)layout->x, (float)layout->y, (float)layout->scale, (float)brasa_render_time()},
      {(float)layout->width, (float)layout->height, 1.0F / (float)width, 1.0F / (float)height},
      {(float)box->left, (float)box->top, (float)box->right, (float)box->bottom},
      {key & KEY_LINEAR ? 1 : 0, key & KEY_TEXTURE ? 1 : 0, behind.width, behind.height},
  };
  glUniform4fv(owner->frame, 4, frame[0]);
  shape_location = owner->shape;
  GLuint unit = UNIT_OWN;
  for (int32_t i = 0; values && i < owner->uniforms.count; i++) {
    const program_uniform *uniform = &owner->uniforms.items[i];
    if (uniform->kind == BRASA_UNIFORM_IMAGE)
      bind_sampler(unit++, values[uniform->first].bits);
    else
      send(uniform, &values[uniform->first]);
  }
  return BRASA_OK;
}

void materials_set_shape(const material_shape *shape) { glUniform4fv(shape_location, 4, (const GLfloat *)shape); }
