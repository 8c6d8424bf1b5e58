// Renders a layer's mesh through each camera.
#include <stdio.h>

#include "gfx/shader.h"
#include "gfx/textures.h"
#include "map/map.h"

// Each run gets the cheapest variant of the shader that serves it.
enum { VARIANT_TINT = 1, VARIANT_TEXTURED = 2, VARIANT_CLAMPED = 4, VARIANT_COUNT = 8 };

typedef struct {
  GLuint program;
  GLint view, texel_size, layer_tint, snapping;
} variant;

static variant variants[VARIANT_COUNT]; // they last as long as the OpenGL context

static const variant *variant_for(unsigned bits) {
  variant *chosen = &variants[bits];
  if (chosen->program) return chosen;
  char definitions[96];
  snprintf(definitions, sizeof definitions, "#define TINT %u\n#define TEXTURED %u\n#define CLAMPED %u\n",
           bits & VARIANT_TINT, bits & VARIANT_TEXTURED, bits & VARIANT_CLAMPED);
  GLuint program = shader_build("tiles", definitions);
  if (!program) return NULL;
  *chosen = (variant){program, glGetUniformLocation(program, "view"), glGetUniformLocation(program, "texel_size"),
                      glGetUniformLocation(program, "layer_tint"), glGetUniformLocation(program, "snapping")};
  return chosen;
}

static brasa_status draw_mesh(const layer_mesh *mesh, const float *tint, const layer_view *view) {
  const double *matrix = view->matrix;
  bool upright = fmin(fabs(matrix[0]), fabs(matrix[1])) < 1e-9, tinted = tint[0] + tint[1] + tint[2] + tint[3] < 4;
  const variant *bound = NULL;
  glBindVertexArray(mesh->vertex_array);
  for (const mesh_run *run = mesh->runs.items; run < mesh->runs.items + mesh->runs.count; run++) {
    int width = 1, height = 1;
    bool linear = run->key & KEY_LINEAR;
    if (run->key && !textures_bind(run->key & KEY_TEXTURE, linear, &width, &height)) continue;
    // Only on whole pixels is every sample sure to lie inside its own tile.
    bool snapping = upright && !linear, clamped = run->key && (!snapping || run->slanted);
    const variant *wanted = variant_for((tinted || run->colored ? VARIANT_TINT : 0) |
                                        (run->key ? VARIANT_TEXTURED : 0) | (clamped ? VARIANT_CLAMPED : 0));
    if (!wanted) return 0;
    if (wanted != bound) {
      glUseProgram(wanted->program);
      shader_set_view(wanted->view, view);
      glUniform4fv(wanted->layer_tint, 1, tint);
      bound = wanted;
    }
    glUniform2f(wanted->texel_size, 1.0F / (float)width, 1.0F / (float)height);
    glUniform1f(wanted->snapping, snapping);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes a buffer offset as a pointer
    glDrawElements(GL_TRIANGLES, run->count * 6, GL_UNSIGNED_INT, (const void *)(run->first * 6 * sizeof(uint32_t)));
  }
  return BRASA_OK;
}

static brasa_status render(const layer_view *view, uint32_t subject, uint32_t part) {
  tile_map *map;
  map_layer *shown;
  if (!map_get_layer(subject, (int32_t)part, &map, &shown)) return BRASA_OK; // a `draw` callback replaced it
  const brasa_layer_options *options = &shown->options;
  map_point offset = {options->x, options->y};
  double scale = shown->drawing.parallax ? options->scale : 1;
  if (shown->drawing.parallax) {
    offset.x += (view->centre_x - options->origin_x) * (1 - options->parallax_x);
    offset.y += (view->centre_y - options->origin_y) * (1 - options->parallax_y);
  }
  map_box visible = box_moved((map_box){view->left, view->top, view->right, view->bottom}, -offset.x, -offset.y);
  visible = (map_box){visible.left / scale, visible.top / scale, visible.right / scale, visible.bottom / scale};
  if (!box_touches(visible, mesh_bounds(shown))) return BRASA_OK;
  const layer_mesh *mesh = mesh_for(map, shown, visible, hypot(view->matrix[0], view->matrix[1]) * scale);
  if (!mesh) return 0;
  // Taking the origin off in doubles keeps the shader's floats exact however far out the camera is.
  layer_view from_origin = *view;
  for (int i = 0; i < 4; i++) from_origin.matrix[i] *= scale;
  from_origin.centre_x = clamp((view->centre_x - offset.x) / scale - mesh->origin.x, -1e30, 1e30);
  from_origin.centre_y = clamp((view->centre_y - offset.y) / scale - mesh->origin.y, -1e30, 1e30);
  return mesh->runs.count == 0 || draw_mesh(mesh, shown->drawing.tint, &from_origin);
}

brasa_status brasa_tilemap_draw(brasa_tilemap self, int32_t index, brasa_layer target, float r, float g, float b,
                                float a, bool parallax) {
  tile_map *map;
  map_layer *shown;
  if (!map_get_layer(self, index, &map, &shown)) return 0;
  if (range_is_empty(shown->filled) && shown->stamps.count == 0) return BRASA_OK;
  tileset_check_pictures(&map->set);
  layer_drawing *drawing = &shown->drawing;
  a = clampf(a, 0, 1);
  const float parts[] = {r, g, b, 1};
  for (int i = 0; i < 4; i++) drawing->tint[i] = clampf(parts[i], 0, 1) * a;
  if (shown->options.blend == BRASA_BLEND_ADD) drawing->tint[3] = 0;
  drawing->parallax = parallax;
  drawing->passes++;
  batch_key key = shown->options.blend == BRASA_BLEND_MULTIPLY ? KEY_MULTIPLY : 0;
  return layer_append_custom(&layers[target], key, render, self, (uint32_t)index);
}
