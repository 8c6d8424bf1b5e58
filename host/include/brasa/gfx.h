// Drawing. Each call appends records to the current layer with the current colour, blend mode, clip and transform,
// which every `draw` callback finds reset. Nothing reaches the GPU until the layers are rendered.
#pragma once

#include "brasa/image.h"

enum { BRASA_PUSH_LIMIT = 256, BRASA_POLYGON_LIMIT = 4096, BRASA_LAYER_RECORD_LIMIT = 8388608 };

/// The layers, back to front. From "hud" on they ignore the camera.
typedef enum {
  BRASA_LAYER_BACKGROUND_FAR,
  BRASA_LAYER_BACKGROUND,
  BRASA_LAYER_BACKGROUND_NEAR,
  BRASA_LAYER_GROUND,
  BRASA_LAYER_DECAL,
  BRASA_LAYER_SHADOW,
  BRASA_LAYER_WORLD_BACK,
  BRASA_LAYER_WORLD,
  BRASA_LAYER_PROJECTILE,
  BRASA_LAYER_WORLD_FRONT,
  BRASA_LAYER_EFFECT,
  BRASA_LAYER_PARTICLE,
  BRASA_LAYER_GLOBAL_EFFECT,
  BRASA_LAYER_WORLD_UI,
  BRASA_LAYER_HUD,
  BRASA_LAYER_HUD_FRONT,
  BRASA_LAYER_MENU,
  BRASA_LAYER_OVERLAY
} brasa_layer;
enum { BRASA_LAYER_COUNT = 18 };

typedef enum { BRASA_BLEND_ALPHA, BRASA_BLEND_ADD, BRASA_BLEND_MULTIPLY, BRASA_BLEND_REPLACE } brasa_blend;

/// Chooses the layer. Within one, what is drawn first lies behind.
BRASA_API void brasa_gfx_layer(brasa_layer layer);

/// Sets the colour of shapes and text and the tint of images. Each part runs from 0 to 1.
BRASA_API void brasa_gfx_color(float r, float g, float b, float a BRASA_DEFAULT(1));

/// Chooses how what follows is mixed with what lies behind it.
BRASA_API void brasa_gfx_blend(brasa_blend mode BRASA_DEFAULT("alpha"));

/// Sets the width of lines and outlines. It starts at 1.
BRASA_API void brasa_gfx_line_width(float width);

/// Saves the layer, colour, blend mode, line width, font, shader, clip and transform until `pop`.
BRASA_API brasa_status brasa_gfx_push(void);

/// Restores what the last `push` saved.
BRASA_API brasa_status brasa_gfx_pop(void);

/// Moves what follows.
BRASA_API void brasa_gfx_translate(float x, float y);

/// Turns what follows clockwise around the origin.
BRASA_API void brasa_gfx_rotate(float angle);

/// Scales what follows from the origin.
BRASA_API void brasa_gfx_scale(float sx, float sy BRASA_DEFAULT(sx));

/// Draws only inside a rectangle, and inside the clip of the last `push`. A turned rectangle clips to its upright
/// bounds.
BRASA_API brasa_status brasa_gfx_clip(double x, double y, double w, double h);

/// Goes back to the clip of the last `push`, or to none.
BRASA_API void brasa_gfx_unclip(void);

/// Draws an image with its point `ox, oy` at `x, y`, turned and scaled around that point. A negative scale flips it.
BRASA_API brasa_status brasa_gfx_draw(brasa_image image, float x, float y, float angle BRASA_DEFAULT(0),
                                      float sx BRASA_DEFAULT(1), float sy BRASA_DEFAULT(sx), float ox BRASA_DEFAULT(0),
                                      float oy BRASA_DEFAULT(0));

/// Fills the rectangle whose top-left corner is `x, y`.
BRASA_API brasa_status brasa_gfx_rect(float x, float y, float w, float h);

/// Outlines a rectangle, on the inside of its edge.
BRASA_API brasa_status brasa_gfx_rect_outline(float x, float y, float w, float h);

/// Fills a circle, with a smooth edge.
BRASA_API brasa_status brasa_gfx_circle(float x, float y, float r);

/// Outlines a circle, on the inside of its edge.
BRASA_API brasa_status brasa_gfx_circle_outline(float x, float y, float r);

/// Draws a line.
BRASA_API brasa_status brasa_gfx_line(float x1, float y1, float x2, float y2);

/// Fills the polygon `{ x1, y1, x2, y2, ... }`. It may be concave, but its edges must not cross.
BRASA_API brasa_status brasa_gfx_polygon(const double *points, int32_t points_count);

/// Outlines the polygon `{ x1, y1, x2, y2, ... }`, centred on its edges.
BRASA_API brasa_status brasa_gfx_polygon_outline(const double *points, int32_t points_count);

/// Draws a joined line through `{ x1, y1, x2, y2, ... }`.
BRASA_API brasa_status brasa_gfx_polyline(const double *points, int32_t points_count);
