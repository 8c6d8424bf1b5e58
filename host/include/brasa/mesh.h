// A mesh is triangles that stay on the GPU, each corner with a place in an image and a colour.
#pragma once

#include "brasa/image.h"

enum { BRASA_MESH_VERTEX_LIMIT = 4194304 };

/// Triangles that are drawn with one call.
BRASA_HANDLE(brasa_mesh);

/// Makes a mesh of white vertices at 0, 0. Each three of `indices`, which count from 1, are a triangle.
BRASA_API brasa_mesh brasa_mesh_create(int32_t vertex_count, const int32_t *indices, int32_t indices_count);

/// Sets the vertex `index`, from 1.
BRASA_API brasa_status brasa_mesh_place(brasa_mesh target, int32_t index, float x, float y, float u, float v,
                                        uint32_t color);

/// Makes the mesh show an image, or none.
BRASA_API brasa_status brasa_mesh_dress(brasa_mesh target, uint32_t picture);

/// Draws the mesh with the current drawing state, with its point `ox, oy` at `x, y`, turned and scaled around that.
BRASA_API brasa_status brasa_mesh_draw(brasa_mesh self, float x BRASA_DEFAULT(0), float y BRASA_DEFAULT(0),
                                       float angle BRASA_DEFAULT(0), float sx BRASA_DEFAULT(1),
                                       float sy BRASA_DEFAULT(sx), float ox BRASA_DEFAULT(0),
                                       float oy BRASA_DEFAULT(0));

/// Frees the mesh. Using it afterwards is an error.
BRASA_API brasa_status brasa_mesh_release(brasa_mesh self);

/// Fills the whole view, showing an image or none.
BRASA_API brasa_status brasa_mesh_cover(uint32_t picture);

/// Fails if the mesh has been released.
BRASA_API brasa_status brasa_mesh_check(brasa_mesh target);
