#include "gfx/target.h"

#include <epoxy/gl.h>
#include <string.h>

#include "brasa/render.h"
#include "core/array.h"
#include "core/error.h"
#include "core/lifetime.h"
#include "gfx/pixels.h"

static GLuint framebuffer, renderbuffer;
static int target_width, target_height;
static ARRAY(uint8_t) read_bytes;

static void destroy(void) {
  glDeleteFramebuffers(1, &framebuffer);
  glDeleteRenderbuffers(1, &renderbuffer);
  framebuffer = renderbuffer = 0;
  target_width = target_height = 0;
  array_free(read_bytes);
}

uint32_t target_framebuffer(int width, int height) {
  if (!pixels_check_size(width, height)) return 0;
  if (width == target_width && height == target_height) return framebuffer;
  destroy();
  lifetime_on_end_game(destroy);
  glGenFramebuffers(1, &framebuffer);
  glGenRenderbuffers(1, &renderbuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, width, height);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, renderbuffer);
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
    return fail("the GPU cannot render a picture of %dx%d pixels", width, height);
  target_width = width;
  target_height = height;
  return framebuffer;
}

const char *brasa_render_read(size_t *size, int32_t *width, int32_t *height) {
  size_t row = (size_t)target_width * 4;
  *size = row * target_height;
  *width = target_width;
  *height = target_height;
  if (!(*size > 0 || fail("no picture has been rendered")) || !array_reserve(read_bytes, *size + row)) return NULL;
  uint8_t *bytes = read_bytes.items, *spare_row = bytes + *size;
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
  glReadPixels(0, 0, target_width, target_height, GL_RGBA, GL_UNSIGNED_BYTE, bytes);
  for (uint8_t *upper = bytes, *lower = spare_row - row; upper < lower; upper += row, lower -= row) {
    memcpy(spare_row, upper, row);
    memcpy(upper, lower, row);
    memcpy(lower, spare_row, row);
  }
  pixels_unpremultiply(&(pixels){bytes, target_width, target_height});
  return (const char *)bytes;
}
