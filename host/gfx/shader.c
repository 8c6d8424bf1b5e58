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

// `parts` ends with NULL. Returns 0 after a failure.
static GLuint compile(GLenum stage, const char *file, const char *const *parts) {
  GLsizei count = 0;
  while (parts[count]) count++;
  GLuint shader = glCreateShader(stage);
  glShaderSource(shader, count, parts, NULL);
  glCompileShader(shader);
  GLint compiled = 0;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  if (compiled) return shader;
  char log[4096] = "";
  glGetShaderInfoLog(shader, sizeof log, NULL, log);
  glDeleteShader(shader);
  return explain(file, log);
}

static brasa_status link_program(GLuint program, const char *file) {
  glLinkProgram(program);
  GLint linked = 0;
  char log[4096] = "";
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  glGetProgramInfoLog(program, sizeof log, NULL, log);
  return linked || explain(file, log);
}

// Either stage may be 0, from a failure. The fragment stage is used up.
static GLuint build(const char *file, GLuint vertex, GLuint fragment) {
  GLuint program = vertex && fragment ? glCreateProgram() : 0;
  if (program) {
    glAttachShader(program, vertex);
    glAttachShader(program, fragment);
  }
  glDeleteShader(fragment);
  if (!program || link_program(program, file)) return program;
  glDeleteProgram(program);
  return 0;
}

GLuint shader_build(const char *name, const char *definitions) {
  const char *vertex_parts[] = {HEADER,          definitions,          source("view", "glsl"),
                                FROM_FIRST_LINE, source(name, "vert"), NULL};
  const char *fragment_parts[] = {HEADER, definitions, FROM_FIRST_LINE, source(name, "frag"), NULL};
  GLuint vertex = compile(GL_VERTEX_SHADER, name, vertex_parts);
  GLuint program = build(name, vertex, compile(GL_FRAGMENT_SHADER, name, fragment_parts));
  glDeleteShader(vertex);
  return program;
}

static GLuint compile_custom(GLenum stage, const char *file, const char *text, bool moves) {
  const char *parts[] = {HEADER,
                         stage == GL_VERTEX_SHADER ? "#define VERTEX\n" : "#define FRAGMENT\n",
                         moves ? "#define MOVES 1\n" : "#define MOVES 0\n",
                         "#define view brasa_view\n",
                         source("view", "glsl"),
                         "#undef view\n",
                         source("custom", "glsl"),
                         FROM_FIRST_LINE,
                         text,
                         FROM_LAST_LINE,
                         source("custom_sampling", "glsl"),
                         source("custom", stage == GL_VERTEX_SHADER ? "vert" : "frag"),
                         NULL};
  return compile(stage, file, parts);
}

GLuint shader_build_custom(const char *file, const char *text, bool moves) {
  static GLuint still; // the vertex stage of all that move nothing; it lasts as long as the OpenGL context
  GLuint fragment = compile_custom(GL_FRAGMENT_SHADER, file, text, moves);
  if (!fragment) return 0;
  if (!moves && !still) still = compile_custom(GL_VERTEX_SHADER, file, "", false);
  GLuint vertex = moves ? compile_custom(GL_VERTEX_SHADER, file, text, true) : still;
  GLuint program = build(file, vertex, fragment);
  if (moves) glDeleteShader(vertex);
  return program;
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
