#include "gfx/shader.h"

#include <stdio.h>
#include <string.h>

#include "brasa/embedded.h"
#include "core/error.h"
#include "gfx/surface.h"

static const char *source(const char *name, const char *ending) {
  char path[128];
  size_t size;
  snprintf(path, sizeof path, "shaders/%s.%s", name, ending);
  const char *text = brasa_embedded_read(path, &size);
  return text ? text : "#error the shader is missing\n";
}

// Flat pictures need no perspective correction, which costs a software renderer 5%. OpenGL ES defines FLAT_SMOOTH
// empty.
static const char HEADER[] = "#version 330 core\n#define FLAT_SMOOTH noperspective\n";

// What follows a game's text counts its lines from here, so that no error there is put at one of the game's lines.
enum { LAST_LINE = 1000000 };
static const char FROM_LAST_LINE[] = "\n#line 1000000\n", FROM_FIRST_LINE[] = "\n#line 1\n";

// Restates the first error of a compiler's log, which Mesa starts "0:12(5): ", NVIDIA "0(12) : " and others
// "ERROR: 0:12: ".
static brasa_status explain(const char *file, char *log) {
  char *first = log, *rest;
  for (char *line = strtok_r(log, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
    first = line;
    if (strstr(line, "error") || strstr(line, "ERROR")) break;
  }
  if (strncmp(first, "ERROR: ", 7) == 0) first += 7;
  if (first[0] != '0' || (first[1] != ':' && first[1] != '(')) return fail("%s: %s", file, first);
  long number = strtol(first + 2, &rest, 10);
  rest += strspn(rest, "0123456789(): ");
  if (strncmp(rest, "error: ", 7) == 0) rest += 7;
  return number < LAST_LINE ? fail("%s:%ld: %s", file, number, rest) : fail("%s: %s", file, rest);
}

// `parts` ends with NULL.
static brasa_status attach(GLuint program, GLenum stage, const char *file, const char *const *parts) {
  GLsizei count = 0;
  while (parts[count]) count++;
  GLuint shader = glCreateShader(stage);
  glShaderSource(shader, count, parts, NULL);
  glCompileShader(shader);
  GLint compiled = 0;
  char log[4096] = "";
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  glGetShaderInfoLog(shader, sizeof log, NULL, log);
  glAttachShader(program, shader);
  glDeleteShader(shader);
  return compiled || explain(file, log);
}

static brasa_status link_program(GLuint program, const char *file) {
  glLinkProgram(program);
  GLint linked = 0;
  char log[4096] = "";
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  glGetProgramInfoLog(program, sizeof log, NULL, log);
  return linked || explain(file, log);
}

static GLuint build(const char *file, const char *const *vertex, const char *const *fragment) {
  GLuint program = glCreateProgram();
  if (attach(program, GL_FRAGMENT_SHADER, file, fragment) && attach(program, GL_VERTEX_SHADER, file, vertex) &&
      link_program(program, file))
    return program;
  glDeleteProgram(program);
  return 0;
}

GLuint shader_build(const char *name, const char *definitions) {
  const char *vertex[] = {HEADER, definitions, source("view", "glsl"), FROM_FIRST_LINE, source(name, "vert"), NULL};
  const char *fragment[] = {HEADER, definitions, FROM_FIRST_LINE, source(name, "frag"), NULL};
  return build(name, vertex, fragment);
}

GLuint shader_build_custom(const char *file, const char *text, bool moves) {
  const char *stages[2][13];
  for (int vertex = 0; vertex < 2; vertex++) {
    const char *parts[] = {HEADER,
                           vertex ? "#define VERTEX\n" : "#define FRAGMENT\n",
                           moves ? "#define MOVES 1\n" : "#define MOVES 0\n",
                           "#define view brasa_view\n",
                           source("view", "glsl"),
                           "#undef view\n",
                           source("custom", "glsl"),
                           FROM_FIRST_LINE,
                           moves || !vertex ? text : "",
                           FROM_LAST_LINE,
                           source("custom_sampling", "glsl"),
                           source("custom", vertex ? "vert" : "frag"),
                           NULL};
    memcpy((void *)stages[vertex], (const void *)parts, sizeof parts);
  }
  return build(file, stages[1], stages[0]);
}

void shader_set_view(GLint location, const layer_view *view) {
  const double *matrix = view->matrix;
  float down = surface.top_down ? 1 : -1;
  const GLfloat values[][4] = {
      {(float)matrix[0], (float)matrix[1], (float)matrix[2], (float)matrix[3]},
      {(float)view->centre_x, (float)view->centre_y, (float)view->device_centre_x, (float)view->device_centre_y},
      {2 / (float)surface.layout.surface_width, 2 * down / (float)surface.layout.surface_height, -1, -down},
  };
  glUniform4fv(location, 3, values[0]);
}
