// What images, canvases and meshes hold, as bytes that a save keeps and that a later run puts back.
#pragma once

#include "brasa/mesh.h"

/// The image that owns the pixels of `target`, which is itself unless it is a region, and what sort of image that is.
BRASA_API brasa_image brasa_readback_whole(brasa_image target, brasa_filter *filter, bool *canvas, bool *hdr);

/// The rectangle of its whole that an image shows, or NULL if it has been released.
BRASA_API brasa_cut *brasa_readback_cut(brasa_image target);

/// The pixels of a whole image, compressed. They last until the next call.
BRASA_API const char *brasa_readback_pixels(brasa_image target, size_t *size);

/// Gives a whole image the pixels that were read from one of the same size and sort.
BRASA_API brasa_status brasa_readback_put_pixels(brasa_image target, const char *bytes, size_t bytes_size);

/// The vertices of a mesh, which last until the next call; how many there are; and the number of its image, or 0.
BRASA_API const char *brasa_readback_vertices(brasa_mesh target, size_t *size, int32_t *count, uint32_t *picture);

/// Gives a mesh the vertices that were read from one with as many.
BRASA_API brasa_status brasa_readback_put_vertices(brasa_mesh target, const char *bytes, size_t bytes_size);

/// The indices with which a mesh was made, which last until the next call. There are none after a failure.
BRASA_API int32_t *brasa_readback_indices(brasa_mesh target, int32_t *count);
