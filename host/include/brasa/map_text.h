// Nearly all of a large map's file is cell data, which a general parser reads far more slowly than
// brasa_tilemap_decode. These functions give the file's text with that data lifted out and its place noted, and with
// every line still at its number. What is irregular stays for the parser. The result lasts until the next call.
#pragma once

#include "brasa/core.h"

/// Turns each `"KEY": VALUE` whose value is a list of whole numbers or a base64 string into `"KEY@": [START, SIZE]`.
BRASA_API const char *brasa_map_text_lift_json(const char *text, size_t text_size, const char *key, size_t *size);

/// Turns the contents of each `data` or `chunk` element into `@START,SIZE`.
BRASA_API const char *brasa_map_text_lift_xml(const char *text, size_t text_size, size_t *size);

/// The bytes that base64 data stands for.
BRASA_API const char *brasa_map_text_decode_base64(const char *text, size_t text_size, size_t *size);
