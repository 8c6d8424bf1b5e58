// Games' own shaders, as materials see them.
#pragma once

#include <epoxy/gl.h>

#include "brasa/shader.h"
#include "core/pool.h"

// One number of a uniform. A sampler's is an image's handle.
typedef union {
  GLfloat real;
  GLint whole;
  GLuint bits;
} uniform_word;

typedef struct {
  char name[128];
  GLint location;
  brasa_uniform kind;
  int32_t parts, length, first; // `first` is its place in `words`
} program_uniform;

typedef struct {
  GLuint name;
  GLint view, frame, shape; // the locations of the engine's uniforms
  bool reads_behind;
  ARRAY(program_uniform) uniforms;
  ARRAY(uniform_word) words;
  uint32_t material, material_epoch; // the material that has these values, unless it is 0 or of another epoch
} program;

// The texture units of what is drawn, of what lies behind it, and of the first of a shader's own samplers.
enum { UNIT_DRAWN, UNIT_BEHIND, UNIT_OWN };

extern pool programs;

// The shader that only shows its image. Returns 0 after a failure.
brasa_shader programs_plain(void);
