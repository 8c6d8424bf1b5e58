// The engine's own shaders, which lie in assets/shaders.
#pragma once

#include <epoxy/gl.h>

#include "gfx/layers.h"

// Builds a program from NAME.vert and NAME.frag, each after `definitions`; the vertex shader also gets view.glsl.
// Returns 0 after a failure.
GLuint shader_build(const char *name, const char *definitions);

// Gives view.glsl its uniforms in the current program. `location` is that of its uniform "view".
void shader_set_view(GLint location, const layer_view *view);
