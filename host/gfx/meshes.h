// Meshes, as what reads them back sees them.
#pragma once

#include "brasa/mesh.h"

typedef struct {
  void *vertices;
  size_t size; // of the vertices, in bytes
  int32_t vertex_count, index_count;
  uint32_t index_buffer;
  brasa_image picture;
} mesh_contents;

// Finds what a mesh holds. The caller may change the vertices until the mesh is next drawn.
brasa_status meshes_open(brasa_mesh target, mesh_contents *contents);
