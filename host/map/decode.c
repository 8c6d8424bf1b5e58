// Cell data in each of the encodings that editors write.
#define ZLIB_CONST
#include <string.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "map/decode.h"
#include "map/map.h"

typedef struct {
  const char *next, *end;
  uint32_t *values;
  size_t wanted, count; // `count` stops at one more than `wanted`, for which `values` has room
} decoding;

static bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

static bool is_space(char letter) { return letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t'; }

static brasa_status unexpected(char letter) {
  return letter > ' ' && letter <= '~' ? fail("the data holds an unexpected '%c'", letter)
                                       : fail("the data holds the unexpected byte %d", (uint8_t)letter);
}

static brasa_status read_number(decoding *data, uint32_t *value) {
  uint64_t number = 0;
  const char *next = data->next;
  while (next < data->end && is_digit(*next) && number <= UINT32_MAX) number = number * 10 + (uint64_t)(*next++ - '0');
  data->next = next;
  *value = (uint32_t)number;
  return number <= UINT32_MAX || fail("value %zu of the data is too large for a tile", data->count);
}

static brasa_status read_numbers(decoding *data) {
  bool separated = true;
  while (data->next < data->end && data->count <= data->wanted) {
    char letter = *data->next;
    if (is_digit(letter)) {
      if (!read_number(data, &data->values[data->count++])) return 0;
      separated = false;
      continue;
    }
    if (letter == ',' ? separated : !is_space(letter)) return unexpected(letter);
    separated |= letter == ',';
    data->next++;
  }
  return BRASA_OK;
}

// Each element is a cell, and the only digits in it are its value.
static brasa_status read_elements(decoding *data) {
  while (data->next < data->end && data->count <= data->wanted) {
    if (is_digit(*data->next) && data->count > 0) {
      if (!read_number(data, &data->values[data->count - 1])) return 0;
    } else if (*data->next++ == '<') {
      data->values[data->count++] = 0;
    }
  }
  return BRASA_OK;
}

brasa_status decode_base64(const char *from, const char *to, uint8_t *bytes, size_t room, size_t *size) {
  enum { WRONG = 0x80, SKIPPED = 0x40 };
  uint8_t sextets[256];
  memset(sextets, WRONG, sizeof sextets);
  for (int i = 0; i < 64; i++)
    sextets[(uint8_t) "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[i]] = (uint8_t)i;
  for (const char *skipped = " \t\r\n=\\"; *skipped; skipped++) sextets[(uint8_t)*skipped] = SKIPPED;

  const uint8_t *next = (const uint8_t *)from, *end = (const uint8_t *)to;
  uint32_t bits = 0, held = 0;
  size_t count = 0;
  while (next < end && count < room) {
    if (held == 0 && end - next >= 4 && room - count >= 3) {
      uint32_t a = sextets[next[0]], b = sextets[next[1]], c = sextets[next[2]], d = sextets[next[3]];
      if ((a | b | c | d) < SKIPPED) {
        uint32_t three = a << 18 | b << 12 | c << 6 | d;
        for (int shift = 16; shift >= 0; shift -= 8) bytes[count++] = (uint8_t)(three >> shift);
        next += 4;
        continue;
      }
    }
    uint32_t sextet = sextets[*next++];
    if (sextet == WRONG) return unexpected((char)next[-1]);
    if (sextet == SKIPPED) continue;
    bits = (bits << 6 | sextet) & 0xffff;
    held += 6;
    if (held >= 8) {
      held -= 8;
      bytes[count++] = (uint8_t)(bits >> held);
    }
  }
  *size = count;
  return BRASA_OK;
}

// Takes zlib's and gzip's framing alike. Data that would overflow `room` stops there, as in `unpack_zstd`.
static brasa_status unpack_zlib(const uint8_t *packed, size_t packed_size, uint8_t *bytes, size_t room, size_t *size) {
  z_stream stream = {.next_in = packed, .avail_in = (uInt)packed_size, .avail_out = (uInt)room};
  stream.next_out = bytes;
  if (inflateInit2(&stream, MAX_WBITS + 32) != Z_OK) return fail("out of memory");
  brasa_status status = inflate(&stream, Z_FINISH) == Z_STREAM_END || stream.avail_out == 0 ||
                        fail("the compressed data is damaged (%s)", stream.msg ? stream.msg : "it ends too early");
  *size = stream.total_out;
  inflateEnd(&stream);
  return status;
}

static brasa_status unpack_zstd(const uint8_t *packed, size_t packed_size, uint8_t *bytes, size_t room, size_t *size) {
  *size = ZSTD_decompress(bytes, room, packed, packed_size);
  if (ZSTD_getErrorCode(*size) == ZSTD_error_dstSize_tooSmall) *size = room;
  return !ZSTD_isError(*size) || fail("the compressed data is damaged (%s)", ZSTD_getErrorName(*size));
}

static brasa_status read_words(decoding *data, brasa_cell_encoding encoding) {
  _Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the words are used as they lie");
  uint8_t *bytes = (uint8_t *)data->values;
  size_t room = (data->wanted + 1) * sizeof *data->values, size = 0;
  brasa_status status;
  if (encoding == BRASA_CELL_ENCODING_BASE64) {
    status = decode_base64(data->next, data->end, bytes, room, &size);
  } else {
    size_t packed_size = (size_t)(data->end - data->next);
    uint8_t *packed = malloc(packed_size + 1);
    status =
        (packed || fail("out of memory")) && decode_base64(data->next, data->end, packed, packed_size, &packed_size) &&
        (encoding == BRASA_CELL_ENCODING_ZLIB ? unpack_zlib : unpack_zstd)(packed, packed_size, bytes, room, &size);
    free(packed);
  }
  data->count = size / sizeof *data->values;
  return status && (size % sizeof *data->values == 0 || fail("the data's %zu bytes are not whole cells", size));
}

static brasa_status read_all(decoding *data, const brasa_cell_block *block) {
  brasa_status status = block->encoding == BRASA_CELL_ENCODING_NUMBERS    ? read_numbers(data)
                        : block->encoding == BRASA_CELL_ENCODING_ELEMENTS ? read_elements(data)
                                                                          : read_words(data, block->encoding);
  if (!status || data->count == data->wanted) return status;
  if (data->count > data->wanted)
    return fail("the data holds more than the %zu cells of %dx%d", data->wanted, block->columns, block->rows);
  return fail("the data holds %zu cells, not the %zu of %dx%d", data->count, data->wanted, block->columns, block->rows);
}

brasa_status brasa_tilemap_decode(brasa_tilemap self, int32_t index, const char *text, size_t text_size,
                                  const brasa_cell_block *block) {
  tile_map *map;
  map_layer *into;
  if (!map_get_layer(self, index, &map, &into)) return 0;
  if (block->start < 0 || block->size < 0 || (size_t)block->start + (size_t)block->size > text_size)
    return fail("the data lies outside its file");
  int64_t area = (int64_t)block->columns * block->rows;
  if (block->columns < 0 || block->rows < 0 || area > BRASA_MAP_BLOCK_LIMIT)
    return fail("a layer cannot be %dx%d cells: the limit is %d in all", block->columns, block->rows,
                BRASA_MAP_BLOCK_LIMIT);
  // A sliver of a block still takes whole chunks.
  map->cells_read += area ? (int64_t)greatest(block->columns, CHUNK_SIZE) * greatest(block->rows, CHUNK_SIZE) : 0;
  if (map->cells_read > BRASA_MAP_CELL_LIMIT)
    return fail("a map's layers cannot have over %d cells together", BRASA_MAP_CELL_LIMIT);

  decoding data = {text + block->start, text + block->start + block->size, NULL, (size_t)area, 0};
  data.values = malloc((data.wanted + 1) * sizeof *data.values);
  brasa_status status = data.values ? read_all(&data, block) : fail("out of memory");
  for (size_t i = 0; status && block->base && i < data.count; i++)
    if (data.values[i] > (uint32_t)block->highest) status = fail("the layer has no value %u", data.values[i]);
  for (int32_t row = 0; status && area && row < block->rows; row++)
    status = map_fill(map, into, (map_cell){block->column, block->row + row},
                      data.values + (size_t)row * block->columns, block->columns, (uint32_t)block->base);
  free(data.values);
  return status;
}
