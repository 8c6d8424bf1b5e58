// Meshes, and the rectangle that covers a view. Both are drawn through a material.
#include "gfx/meshes.h"

#include "core/lifetime.h"
#include "gfx/image.h"
#include "gfx/materials.h"
#include "gfx/programs.h"
#include "platform/window.h"

typedef struct {
  float x, y, u, v;
  uint32_t color;
} vertex;

typedef struct {
  vertex *vertices;
  int32_t vertex_count, index_count;
  GLuint vertex_buffer, index_buffer;
  brasa_image picture;
  bool changed;        // since it was sent to the GPU
  uint32_t drawn_pass; // one more than the last pass that drew it
} mesh;

typedef struct {
  material_shape shape;
  GLuint vertex_buffer, index_buffer;
  int32_t index_count;
} drawing;

static pool meshes = POOL("mesh", mesh);
static ARRAY(drawing) drawings;
static uint32_t drawings_pass;
static GLuint mesh_array, empty_array; // they last as long as the OpenGL context

static GLuint attached; // the vertex buffer that `mesh_array` reads, with its mesh's indices

static void delete_buffer(uint32_t buffer) {
  glDeleteBuffers(1, &buffer);
  attached = 0;
}

static void release(void *item) {
  mesh *old = item;
  delete_buffer(old->vertex_buffer);
  delete_buffer(old->index_buffer);
  free(old->vertices);
}

static void free_all(void) {
  pool_clear(&meshes, release);
  array_free(drawings);
}

static void bind_mesh_array(void) {
  if (!mesh_array) glGenVertexArrays(1, &mesh_array);
  glBindVertexArray(mesh_array);
}

brasa_mesh brasa_mesh_create(int32_t vertex_count, const int32_t *indices, int32_t indices_count) {
  if (vertex_count < 1 || vertex_count > BRASA_MESH_VERTEX_LIMIT)
    return fail("a mesh has from 1 to %d vertices, not %d", BRASA_MESH_VERTEX_LIMIT, vertex_count);
  if (indices_count == 0 || indices_count % 3 != 0)
    return fail("a mesh needs three corners for each triangle, and has %d", indices_count);
  for (int32_t i = 0; i < indices_count; i++)
    if (indices[i] < 1 || indices[i] > vertex_count)
      return fail("index %d of the mesh is %d, and must be from 1 to %d", i + 1, indices[i], vertex_count);
  // Vertex 0 is unused, so that the indices go to the GPU as they are.
  vertex *vertices = calloc((size_t)vertex_count + 1, sizeof *vertices);
  if (!vertices) return fail("out of memory");
  brasa_mesh handle;
  mesh *made = window_open() ? pool_add(&meshes, &handle) : NULL;
  if (!made) {
    free(vertices);
    return 0;
  }
  lifetime_on_end_game(free_all);
  for (int32_t i = 1; i <= vertex_count; i++) vertices[i].color = 0xffffffff;
  *made = (mesh){vertices, vertex_count, indices_count, .changed = true};
  bind_mesh_array();
  attached = 0;
  glGenBuffers(1, &made->index_buffer);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, made->index_buffer);
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)sizeof *indices * indices_count, indices, GL_STATIC_DRAW);
  return handle;
}

brasa_status brasa_mesh_place(brasa_mesh target, int32_t index, float x, float y, float u, float v, uint32_t color) {
  mesh *found = pool_get(&meshes, target);
  if (!found) return 0;
  if (index < 1 || index > found->vertex_count)
    return fail("this mesh has the vertices 1 to %d, not %d", found->vertex_count, index);
  found->vertices[index] = (vertex){x, y, u, v, color_premultiply(color)};
  found->changed = true;
  return BRASA_OK;
}

brasa_status brasa_mesh_dress(brasa_mesh target, uint32_t picture) {
  mesh *found = pool_get(&meshes, target);
  if (!found || (picture && !pool_get(&images, picture))) return 0;
  found->picture = picture;
  return BRASA_OK;
}

brasa_status meshes_open(brasa_mesh target, mesh_contents *contents) {
  mesh *found = pool_get(&meshes, target);
  if (!found) return 0;
  found->changed = true;
  *contents = (mesh_contents){found->vertices + 1, sizeof(vertex) * (size_t)found->vertex_count,
                              found->vertex_count, found->index_count,
                              found->index_buffer, found->picture};
  return BRASA_OK;
}

brasa_status brasa_mesh_check(brasa_mesh target) { return pool_get(&meshes, target) != NULL; }

brasa_status brasa_mesh_release(brasa_mesh self) {
  mesh *found = pool_get(&meshes, self);
  if (!found) return 0;
  if (found->drawn_pass == layers_pass + 1) {
    if (layers_defer(delete_buffer, found->vertex_buffer)) found->vertex_buffer = 0;
    if (layers_defer(delete_buffer, found->index_buffer)) found->index_buffer = 0;
  }
  release(found);
  pool_remove(&meshes, self);
  return BRASA_OK;
}

static void point_at(GLuint location, GLint size, GLenum type, size_t offset) {
  glEnableVertexAttribArray(location);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes a buffer offset as a pointer
  glVertexAttribPointer(location, size, type, type == GL_UNSIGNED_BYTE, sizeof(vertex), (const void *)offset);
}

static brasa_status render(const layer_view *view, uint32_t subject, uint32_t part) {
  (void)view, (void)part;
  const drawing *drawn = &drawings.items[subject];
  materials_set_shape(&drawn->shape);
  if (drawn->shape.kind == SHAPE_COVER) {
    if (!empty_array) glGenVertexArrays(1, &empty_array);
    glBindVertexArray(empty_array);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    return BRASA_OK;
  }
  bind_mesh_array();
  if (attached != drawn->vertex_buffer) {
    attached = drawn->vertex_buffer;
    glBindBuffer(GL_ARRAY_BUFFER, attached);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, drawn->index_buffer);
    point_at(0, 2, GL_FLOAT, offsetof(vertex, x));
    point_at(1, 2, GL_FLOAT, offsetof(vertex, u));
    point_at(3, 4, GL_UNSIGNED_BYTE, offsetof(vertex, color));
  }
  glDrawElements(GL_TRIANGLES, drawn->index_count, GL_UNSIGNED_INT, NULL);
  return BRASA_OK;
}

static brasa_status append(drawing added, brasa_image picture) {
  const image *shown = picture ? pool_get(&images, picture) : NULL;
  brasa_shader shader = pen.shader ? pen.shader : programs_plain();
  uint32_t material = shader ? materials_of(shader) : 0;
  if ((picture && !shown) || !material) return 0;
  added.shape.form = (float)(shown ? shown->form : FORM_SOLID);
  for (int i = 0; i < 4; i++) {
    added.shape.texels[i] = shown ? (float)shown->texels[i] : 0;
    added.shape.tint[i] = (float)(pen.record_color >> i * 8 & 255) / 255;
  }
  if (drawings_pass != layers_pass) drawings.count = 0;
  drawings_pass = layers_pass;
  lifetime_on_end_game(free_all);
  batch_key key = pen.key | (batch_key)material << KEY_MATERIAL_SHIFT | (shown ? shown->key : 0);
  return array_reserve(drawings, drawings.count + 1) &&
         layer_append_custom(pen.layer, key, render, (uint32_t)drawings.count, 0) && array_push(drawings, added);
}

// A mesh that has changed since this pass drew it gets another buffer, and that drawing keeps the old one.
static brasa_status upload(mesh *changed) {
  if (changed->drawn_pass == layers_pass + 1) {
    if (!layers_defer(delete_buffer, changed->vertex_buffer)) return 0;
    changed->vertex_buffer = 0;
  }
  if (!changed->vertex_buffer) glGenBuffers(1, &changed->vertex_buffer);
  glBindBuffer(GL_ARRAY_BUFFER, changed->vertex_buffer);
  glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)sizeof(vertex) * (changed->vertex_count + 1), changed->vertices,
               GL_DYNAMIC_DRAW);
  changed->changed = false;
  return BRASA_OK;
}

brasa_status brasa_mesh_draw(brasa_mesh self, float x, float y, float angle, float sx, float sy, float ox, float oy) {
  mesh *found = pool_get(&meshes, self);
  if (!found || (found->changed && !upload(found))) return 0;
  found->drawn_pass = layers_pass + 1;
  float cosine = cosf(angle), sine = sinf(angle);
  record frame = {.axes = {cosine * sx, sine * sx, -sine * sy, cosine * sy}};
  frame.x = x - frame.axes[0] * ox - frame.axes[2] * oy;
  frame.y = y - frame.axes[1] * ox - frame.axes[3] * oy;
  pen_transform(&pen, &frame);
  drawing added = {
      {.x = frame.x, .y = frame.y, .kind = SHAPE_MESH}, found->vertex_buffer, found->index_buffer, found->index_count};
  memcpy(added.shape.matrix, frame.axes, sizeof frame.axes);
  return append(added, found->picture);
}

brasa_status brasa_mesh_cover(uint32_t picture) { return append((drawing){.shape.kind = SHAPE_COVER}, picture); }
