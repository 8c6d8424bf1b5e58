#include "gfx/programs.h"

#include <stdio.h>
#include <string.h>

#include "core/lifetime.h"
#include "core/numbers.h"
#include "gfx/image.h"
#include "gfx/materials.h"
#include "gfx/shader.h"
#include "platform/window.h"

pool programs = POOL("shader", program);

static const struct {
  GLenum type;
  brasa_uniform kind;
  int32_t parts;
} TYPES[] = {
    {GL_FLOAT, BRASA_UNIFORM_FLOAT, 1},
    {GL_FLOAT_VEC2, BRASA_UNIFORM_FLOAT, 2},
    {GL_FLOAT_VEC3, BRASA_UNIFORM_FLOAT, 3},
    {GL_FLOAT_VEC4, BRASA_UNIFORM_FLOAT, 4},
    {GL_INT, BRASA_UNIFORM_INT, 1},
    {GL_INT_VEC2, BRASA_UNIFORM_INT, 2},
    {GL_INT_VEC3, BRASA_UNIFORM_INT, 3},
    {GL_INT_VEC4, BRASA_UNIFORM_INT, 4},
    {GL_UNSIGNED_INT, BRASA_UNIFORM_UINT, 1},
    {GL_UNSIGNED_INT_VEC2, BRASA_UNIFORM_UINT, 2},
    {GL_UNSIGNED_INT_VEC3, BRASA_UNIFORM_UINT, 3},
    {GL_UNSIGNED_INT_VEC4, BRASA_UNIFORM_UINT, 4},
    {GL_BOOL, BRASA_UNIFORM_BOOL, 1},
    {GL_BOOL_VEC2, BRASA_UNIFORM_BOOL, 2},
    {GL_BOOL_VEC3, BRASA_UNIFORM_BOOL, 3},
    {GL_BOOL_VEC4, BRASA_UNIFORM_BOOL, 4},
    {GL_FLOAT_MAT2, BRASA_UNIFORM_MATRIX, 4},
    {GL_FLOAT_MAT3, BRASA_UNIFORM_MATRIX, 9},
    {GL_FLOAT_MAT4, BRASA_UNIFORM_MATRIX, 16},
    {GL_SAMPLER_2D, BRASA_UNIFORM_IMAGE, 1},
};

static void release(void *item) {
  program *old = item;
  glDeleteProgram(old->name);
  array_free(old->uniforms);
  array_free(old->words);
}

static void destroy_all(void) { pool_clear(&programs, release); }

// Takes the values that the source gave a uniform.
static void read_first_values(const program *built, const program_uniform *uniform) {
  for (int32_t item = 0; item < uniform->length; item++) {
    char name[sizeof uniform->name + 16];
    snprintf(name, sizeof name, "%s[%d]", uniform->name, item);
    GLint location = item == 0 ? uniform->location : glGetUniformLocation(built->name, name);
    uniform_word *words = &built->words.items[uniform->first + item * uniform->parts];
    if (uniform->kind == BRASA_UNIFORM_FLOAT || uniform->kind == BRASA_UNIFORM_MATRIX)
      glGetUniformfv(built->name, location, &words->real);
    else if (uniform->kind == BRASA_UNIFORM_UINT)
      glGetUniformuiv(built->name, location, &words->bits);
    else
      glGetUniformiv(built->name, location, &words->whole);
  }
}

static brasa_status add_uniform(program *built, const char *file, GLuint index, GLint *unit) {
  program_uniform added = {.first = built->words.count};
  GLenum type;
  glGetActiveUniform(built->name, index, sizeof added.name, NULL, &added.length, &type, added.name);
  if (strncmp(added.name, "brasa_", 6) == 0) return BRASA_OK;
  added.location = glGetUniformLocation(built->name, added.name);
  size_t end = strlen(added.name);
  if (end > 3 && strcmp(added.name + end - 3, "[0]") == 0) added.name[end - 3] = 0;
  for (size_t i = 0; i < sizeof TYPES / sizeof *TYPES; i++) {
    if (TYPES[i].type != type) continue;
    added.kind = TYPES[i].kind;
    added.parts = TYPES[i].parts;
  }
  bool is_image = added.kind == BRASA_UNIFORM_IMAGE;
  if (added.parts == 0 || added.location < 0 || (is_image && added.length > 1))
    return fail("%s: a game cannot set the uniform '%s': use numbers, vectors, square matrices, arrays of those, or "
                "sampler2D, outside any block",
                file, added.name);
  if (is_image && *unit == UNIT_OWN + BRASA_SHADER_IMAGE_LIMIT)
    return fail("%s: a shader cannot have more than %d samplers", file, BRASA_SHADER_IMAGE_LIMIT);
  int32_t count = added.parts * added.length;
  if (!array_reserve(built->words, added.first + count) || !array_push(built->uniforms, added)) return 0;
  memset(built->words.items + added.first, 0, (size_t)count * sizeof(uniform_word));
  built->words.count += count;
  if (is_image)
    glUniform1i(added.location, (*unit)++);
  else
    read_first_values(built, &added);
  return BRASA_OK;
}

static brasa_status build(program *built, const char *file, const char *source, bool moves) {
  if (strlen(source) > BRASA_SHADER_SIZE_LIMIT)
    return fail("%s: a shader cannot be longer than %d bytes", file, BRASA_SHADER_SIZE_LIMIT);
  *built = (program){.name = window_open() ? shader_build_custom(file, source, moves) : 0};
  if (!built->name) return 0;
  glUseProgram(built->name);
  built->view = glGetUniformLocation(built->name, "brasa_view");
  built->frame = glGetUniformLocation(built->name, "brasa_frame");
  built->shape = glGetUniformLocation(built->name, "brasa_shape");
  GLint behind = glGetUniformLocation(built->name, "brasa_behind"), count = 0, unit = UNIT_OWN;
  built->reads_behind = behind >= 0;
  glUniform1i(behind, UNIT_BEHIND);
  glGetProgramiv(built->name, GL_ACTIVE_UNIFORMS, &count);
  brasa_status status = BRASA_OK;
  for (GLint i = 0; status && i < count; i++) status = add_uniform(built, file, (GLuint)i, &unit);
  if (!status) release(built);
  return status;
}

brasa_shader brasa_shader_create(const char *name, const char *source, bool moves) {
  program built;
  if (!build(&built, name, source, moves)) return 0;
  brasa_shader handle;
  program *kept = pool_add(&programs, &handle);
  if (!kept) {
    release(&built);
    return 0;
  }
  lifetime_on_end_game(destroy_all);
  *kept = built;
  return handle;
}

brasa_shader programs_plain(void) {
  static brasa_shader plain;
  if (!plain || !pool_find(&programs, plain))
    plain = brasa_shader_create("plain", "#define PREMULTIPLIED\nvec4 shade(vec2 uv) { return image(uv); }", false);
  return plain;
}

brasa_status brasa_shader_rebuild(brasa_shader target, const char *name, const char *source, bool moves) {
  program *old = pool_get(&programs, target), built;
  if (!old || !build(&built, name, source, moves)) return 0;
  release(old);
  *old = built;
  return materials_refresh_pen();
}

bool brasa_shader_exists(brasa_shader target) { return pool_find(&programs, target) != NULL; }

static program_uniform *uniform_at(const program *owner, int32_t index) {
  return owner && index >= 0 && index < owner->uniforms.count ? &owner->uniforms.items[index] : NULL;
}

const char *brasa_shader_uniform(brasa_shader target, int32_t index, brasa_uniform *kind, int32_t *parts,
                                 int32_t *length) {
  const program_uniform *found = uniform_at(pool_find(&programs, target), index);
  if (!found) return NULL;
  *kind = found->kind;
  *parts = found->parts;
  *length = found->length;
  return found->name;
}

static uniform_word word_for(brasa_uniform kind, double number) {
  if (kind == BRASA_UNIFORM_FLOAT || kind == BRASA_UNIFORM_MATRIX)
    return (uniform_word){.real = (float)clamp(number, -3e38, 3e38)};
  if (kind == BRASA_UNIFORM_UINT) return (uniform_word){.bits = (GLuint)clamp(number, 0, UINT32_MAX)};
  return (uniform_word){.whole = (GLint)clamp(number, INT32_MIN, INT32_MAX)};
}

// A value that stays the same keeps the material, and so the batch.
static void store(program *owner, int32_t place, uniform_word word) {
  if (owner->words.items[place].bits != word.bits) owner->material = 0;
  owner->words.items[place] = word;
}

brasa_status brasa_shader_set_numbers(brasa_shader target, int32_t index, const double *numbers,
                                      int32_t numbers_count) {
  program *owner = pool_get(&programs, target);
  if (!owner) return 0;
  const program_uniform *found = uniform_at(owner, index);
  if (!found || found->kind == BRASA_UNIFORM_IMAGE || numbers_count != found->parts * found->length)
    return fail("this shader has no such uniform");
  for (int32_t i = 0; i < numbers_count; i++) store(owner, found->first + i, word_for(found->kind, numbers[i]));
  return materials_refresh_pen();
}

brasa_status brasa_shader_set_image(brasa_shader target, int32_t index, brasa_image picture) {
  program *owner = pool_get(&programs, target);
  const image *sampled = pool_get(&images, picture);
  if (!owner || !sampled) return 0;
  const program_uniform *found = uniform_at(owner, index);
  if (!found || found->kind != BRASA_UNIFORM_IMAGE) return fail("this shader has no such sampler");
  if (!image_is_plain(sampled)) return fail("a frame that was packed turned or trimmed cannot be a sampler");
  store(owner, found->first, (uniform_word){.bits = picture});
  return materials_refresh_pen();
}

brasa_status brasa_shader_use(brasa_shader target) {
  if (!pool_get(&programs, target)) return 0;
  pen.shader = target;
  return materials_refresh_pen();
}

void brasa_shader_use_none(void) {
  pen.shader = pen.material = 0;
  pen_set_paint(&pen, pen.color, pen.blend);
}
