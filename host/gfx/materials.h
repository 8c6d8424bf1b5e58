// A material is a game's shader with the values that its uniforms had when something was drawn. It is known by a number
// from 1, which is part of a batch's key, and lasts until the layers are emptied.
#pragma once

#include "brasa/shader.h"
#include "gfx/layers.h"

// What assets/shaders/custom.vert draws: a layer's records, a mesh, or one rectangle over the whole view.
typedef enum { SHAPE_RECORDS, SHAPE_MESH, SHAPE_COVER } shape_kind;

// Its uniform `brasa_shape`. Records need none of it.
typedef struct {
  float matrix[4], x, y, kind, form;
  float texels[4], tint[4];
} material_shape;

// The material for a shader as it is now. Returns 0 after a failure.
uint32_t materials_of(brasa_shader shader);

// Gives the pen the material of its shader, if it has one.
brasa_status materials_refresh_pen(void);

// Whether one of a material's samplers reads `texture`. Unless `replacement` is 0, it reads that from now on.
bool materials_reads(uint32_t number, uint16_t texture, uint16_t replacement);

// Whether a material reads what lies behind, which it copies whenever it is bound. That changes the scissor.
bool materials_read_behind(uint32_t number);

// Makes every shader take a new material when it is next used.
void materials_outdate(void);

// Makes a batch's material the current program, for a texture of this size. Gives
// `*usable` false if the shader has been rebuilt since.
brasa_status materials_bind(batch_key key, const layer_view *view, int width, int height, bool *usable);

// Tells the bound material what it is to draw.
void materials_set_shape(const material_shape *shape);
