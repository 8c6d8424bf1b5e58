#include "map/mesh.h"

#include "map/quads.h"

static const double MARGIN = 0.04; // of the view's longer side

// The corners of quad after quad, as two triangles each. Every mesh shares it, and it lasts as long as the context.
static GLuint index_buffer;
static int32_t indexed_quads;

static brasa_status bind_indices(int32_t quad_count) {
  if (!index_buffer) glGenBuffers(1, &index_buffer);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, index_buffer);
  if (quad_count <= indexed_quads) return BRASA_OK;
  uint32_t count = (uint32_t)quad_count * 6, *indices = malloc(count * sizeof *indices);
  if (!indices) return fail("out of memory");
  static const uint32_t CORNERS[] = {0, 1, 2, 2, 1, 3};
  for (uint32_t i = 0; i < count; i++) indices[i] = i / 6 * 4 + CORNERS[i % 6];
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *indices), indices, GL_STATIC_DRAW);
  free(indices);
  indexed_quads = (int32_t)(count / 6);
  return BRASA_OK;
}

static void describe(GLuint location, GLint size, GLenum type, size_t offset) {
  glEnableVertexAttribArray(location);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes a buffer offset as a pointer
  glVertexAttribPointer(location, size, type, type == GL_UNSIGNED_BYTE, sizeof(mesh_vertex), (const void *)offset);
}

static brasa_status upload(layer_mesh *mesh, const mesh_vertex *vertices) {
  bool fresh = !mesh->vertex_array;
  if (fresh) {
    glGenVertexArrays(1, &mesh->vertex_array);
    glGenBuffers(1, &mesh->buffer);
  }
  glBindVertexArray(mesh->vertex_array);
  glBindBuffer(GL_ARRAY_BUFFER, mesh->buffer);
  glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)sizeof *vertices * 4 * mesh->capacity, vertices, GL_STATIC_DRAW);
  if (fresh) {
    describe(0, 2, GL_FLOAT, offsetof(mesh_vertex, x));
    describe(1, 2, GL_UNSIGNED_SHORT, offsetof(mesh_vertex, texel));
    describe(2, 4, GL_UNSIGNED_SHORT, offsetof(mesh_vertex, limits));
    describe(3, 4, GL_UNSIGNED_BYTE, offsetof(mesh_vertex, color));
    describe(4, 1, GL_FLOAT, offsetof(mesh_vertex, upright));
  }
  return bind_indices(mesh->capacity);
}

map_box mesh_bounds(const map_layer *shown) {
  map_box bounds = box_grown(projection_box(&shown->layout, shown->filled), quads_reach(shown));
  bounds = box_around(bounds, shown->stamp_bounds);
  if (shown->options.repeat_x) bounds = (map_box){-1e15, bounds.top, 1e15, bounds.bottom};
  if (shown->options.repeat_y) bounds = (map_box){bounds.left, -1e15, bounds.right, 1e15};
  return bounds;
}

static double longer_side(map_box box) { return fmax(box.right - box.left, box.bottom - box.top); }

static bool is_current(const layer_mesh *mesh, const tile_set *set, const map_layer *shown) {
  return mesh->layer_version == shown->version && mesh->picture_version == set->picture_version &&
         (!mesh->animated || mesh->frame_version == set->frame_version);
}

const layer_mesh *mesh_for(const tile_map *map, map_layer *shown, map_box visible, double scale) {
  layer_drawing *drawing = &shown->drawing;
  map_box bounds = mesh_bounds(shown), wanted = box_common(visible, bounds);
  int32_t stride = 1;
  while (fmin(shown->layout.width, shown->layout.height) * stride * scale < 1 && stride < 1 << 26) stride *= 2;

  layer_mesh *spare = NULL;
  for (layer_mesh *mesh = drawing->meshes; mesh < drawing->meshes + MESH_LIMIT; mesh++) {
    // A minimap's mesh would cover the main view too, but at the cost of the whole map.
    bool fits =
        mesh->stride == stride && box_holds(mesh->area, wanted) && longer_side(mesh->area) < longer_side(visible) * 1.5;
    if (fits && is_current(mesh, &map->set, shown)) {
      mesh->used = drawing->passes;
      return mesh;
    }
    if (!spare && mesh->used != drawing->passes) spare = mesh;
  }

  layer_mesh *mesh = spare ? spare : &drawing->meshes[MESH_LIMIT - 1];
  mesh->area = box_common(box_grown(visible, longer_side(visible) * MARGIN), bounds);
  mesh->origin = (map_point){floor(mesh->area.left), floor(mesh->area.top)};
  mesh->stride = stride;
  mesh->layer_version = shown->version;
  mesh->picture_version = map->set.picture_version;
  mesh->frame_version = map->set.frame_version;
  mesh->used = drawing->passes;
  const mesh_vertex *vertices;
  if (quads_build(map, shown, mesh, &vertices) && upload(mesh, vertices)) return mesh;
  mesh->stride = 0;
  return NULL;
}

void mesh_free_all(layer_drawing *drawing) {
  for (layer_mesh *mesh = drawing->meshes; mesh < drawing->meshes + MESH_LIMIT; mesh++) {
    array_free(mesh->runs);
    if (!mesh->vertex_array) continue;
    glDeleteVertexArrays(1, &mesh->vertex_array);
    glDeleteBuffers(1, &mesh->buffer);
  }
}
