// Building OpenGL programs from the sources in assets/shaders.
#pragma once

#include <epoxy/gl.h>

#include "gfx/layers.h"

// Builds a program from NAME.vert and NAME.frag, each after `definitions`; the vertex shader also gets view.glsl.
// Returns 0 after a failure.
GLuint shader_build(const char *name, const char *definitions);

// Builds a program around a game's text. A failure starts with `file` and the line.
GLuint shader_build_custom(const char *file, const char *text, bool moves);

// Gives view.glsl its uniforms in the current program. `location` is that of its uniform "view".
void shader_set_view(GLint location, const layer_view *view);
