#include "gfx/shader.h"

#include <stdio.h>

#include "brasa/embedded.h"
#include "core/error.h"

static const char *source(const char *name, const char *ending) {
  char path[128];
  size_t size;
  snprintf(path, sizeof path, "shaders/%s.%s", name, ending);
  const char *text = brasa_embedded_read(path, &size);
  return text ? text : "#error the shader is missing\n";
}

static brasa_status attach(GLuint program, GLenum stage, const char *name, const char *definitions) {
  bool vertex = stage == GL_VERTEX_SHADER;
  // Flat pictures need no perspective correction, which costs a software renderer 5%. OpenGL ES defines FLAT_SMOOTH
  // empty.
  const char *parts[] = {"#version 330 core\n#define FLAT_SMOOTH noperspective\n", definitions,
                         vertex ? source("view", "glsl") : "", "#line 1\n", source(name, vertex ? "vert" : "frag")};
  GLuint shader = glCreateShader(stage);
  glShaderSource(shader, sizeof parts / sizeof *parts, parts, NULL);
  glCompileShader(shader);
  GLint compiled = 0;
  char log[1024] = "";
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  glGetShaderInfoLog(shader, sizeof log, NULL, log);
  glAttachShader(program, shader);
  glDeleteShader(shader);
  return compiled || fail("the shader %s does not compile: %s", name, log);
}

static brasa_status link_program(GLuint program, const char *name) {
  glLinkProgram(program);
  GLint linked = 0;
  char log[1024] = "";
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  glGetProgramInfoLog(program, sizeof log, NULL, log);
  return linked || fail("the shader %s does not link: %s", name, log);
}

GLuint shader_build(const char *name, const char *definitions) {
  GLuint program = glCreateProgram();
  if (attach(program, GL_VERTEX_SHADER, name, definitions) && attach(program, GL_FRAGMENT_SHADER, name, definitions) &&
      link_program(program, name))
    return program;
  glDeleteProgram(program);
  return 0;
}

void shader_set_view(GLint location, const layer_view *view) {
  const double *matrix = view->matrix;
  const GLfloat values[][4] = {
      {(float)matrix[0], (float)matrix[1], (float)matrix[2], (float)matrix[3]},
      {(float)view->centre_x, (float)view->centre_y, (float)view->device_centre_x, (float)view->device_centre_y},
      {2.0F / (float)view->surface_width, -2.0F / (float)view->surface_height, 0, 0},
  };
  glUniform4fv(location, 3, values[0]);
}
