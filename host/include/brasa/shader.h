// Games' own shaders. A shader is one text in GLSL that assets/shaders/custom.* wrap into a program. What is drawn
// keeps the values that the uniforms had at that moment.
#pragma once

#include "brasa/image.h"

enum { BRASA_SHADER_SIZE_LIMIT = 262144, BRASA_SHADER_IMAGE_LIMIT = 8 };

/// A game's own GLSL program.
BRASA_HANDLE(brasa_shader);

typedef enum {
  BRASA_UNIFORM_FLOAT,
  BRASA_UNIFORM_INT,
  BRASA_UNIFORM_UINT,
  BRASA_UNIFORM_BOOL,
  BRASA_UNIFORM_MATRIX,
  BRASA_UNIFORM_IMAGE
} brasa_uniform;

/// Compiles a shader. A failure starts with `name` and the line. With `moves`, its function `move` places the corners.
BRASA_API brasa_shader brasa_shader_create(const char *name, const char *source, bool moves);

/// Gives a shader another source, and its uniforms their first values. After a failure it is as it was.
BRASA_API brasa_status brasa_shader_rebuild(brasa_shader target, const char *name, const char *source, bool moves);

/// Whether the handle is not stale.
BRASA_API bool brasa_shader_exists(brasa_shader target);

/// The name of the uniform at `index`, from 0, or nothing past the last. Each of its `length` items has `parts`
/// numbers.
BRASA_API BRASA_OPTIONAL const char *brasa_shader_uniform(brasa_shader target, int32_t index, brasa_uniform *kind,
                                                          int32_t *parts, int32_t *length);

/// Sets all the numbers of a uniform.
BRASA_API brasa_status brasa_shader_set_numbers(brasa_shader target, int32_t index, const double *numbers,
                                                int32_t numbers_count);

/// Sets a sampler.
BRASA_API brasa_status brasa_shader_set_image(brasa_shader target, int32_t index, brasa_image picture);

/// Draws what follows with a shader.
BRASA_API brasa_status brasa_shader_use(brasa_shader target);

/// Draws what follows with the engine's own shader.
BRASA_API void brasa_shader_use_none(void);
