// A mesh holds the quads of one layer for what a camera sees and a margin around that, in the editor's drawing order.
// It stays on the GPU until the camera leaves it or its tiles change, so a frame costs one draw for each texture in
// turn.
#pragma once

#include <epoxy/gl.h>

#include "core/array.h"
#include "map/projection.h"

struct tile_map;
struct map_layer;

typedef struct {
  float x, y;         // from the mesh's origin
  uint16_t texel[2];  // its own
  uint16_t limits[4]; // its quad's texels: left, top, right, bottom
  uint32_t color;     // premultiplied
  float upright;      // 1 if its quad may be moved to whole pixels
} mesh_vertex;

// Quads in a row that share a texture and its filter.
typedef struct {
  uint32_t key;
  int32_t first, count;
  bool colored, slanted; // whether any of them is
} mesh_run;

typedef struct {
  GLuint vertex_array, buffer;
  int32_t capacity; // in quads. While a buffer keeps its size, drivers reuse its storage
  ARRAY(mesh_run) runs;
  map_box area; // it has every quad that touches this
  map_point origin;
  int32_t stride; // tiles smaller than a pixel are thinned out to every so many
  uint32_t layer_version, picture_version, frame_version;
  bool animated;
  uint32_t used; // the layer's `passes` when it was last rendered
} layer_mesh;

enum { MESH_LIMIT = 8 };

typedef struct {
  layer_mesh meshes[MESH_LIMIT]; // one for each camera
  uint32_t passes;
  float tint[4]; // premultiplied; with no alpha, it adds
  bool parallax;
} layer_drawing;

// A mesh that covers `visible`, seen at `scale` device pixels for each of the layer's. NULL is a failure.
const layer_mesh *mesh_for(const struct tile_map *map, struct map_layer *shown, map_box visible, double scale);

// The box around all that a layer draws.
map_box mesh_bounds(const struct map_layer *shown);

void mesh_free_all(layer_drawing *drawing);
