// libsndfile passes on only the comments that it knows, so they are found here, for OGG and FLAC alike.
#include "audio/loop_tags.h"

#include <SDL.h>

#include "audio/decoder.h"
#include "core/array.h"

enum { COMMENTS_LIMIT = 16 << 20, HEADER_LIMIT = 1024, FLAC_COMMENTS = 4, FLAC_LAST = 128, OGG_FULL_SEGMENT = 255 };

typedef ARRAY(uint8_t) byte_array;

static bool take(PHYSFS_File *file, void *bytes, int count) {
  return PHYSFS_readBytes(file, bytes, (PHYSFS_uint64)count) == count;
}

static bool append(PHYSFS_File *file, byte_array *bytes, int count) {
  if (bytes->count + count > COMMENTS_LIMIT || !array_reserve(*bytes, bytes->count + count + 1)) return false;
  bytes->count += count;
  return take(file, bytes->items + bytes->count - count, count);
}

static bool read_flac_comments(PHYSFS_File *file, byte_array *comments) {
  uint8_t head[4];
  if (!decoder_file_starts_with(file, "fLaC")) return false;
  for (int block = 0; block < HEADER_LIMIT && take(file, head, 4); block++) {
    int size = head[1] << 16 | head[2] << 8 | head[3];
    if ((head[0] & ~FLAC_LAST) == FLAC_COMMENTS) return append(file, comments, size);
    if ((head[0] & FLAC_LAST) || !PHYSFS_seek(file, (PHYSFS_uint64)(PHYSFS_tell(file) + size))) break;
  }
  return false;
}

// They are the second packet. Pages hold packets in segments, and a short segment ends one.
static bool read_ogg_comments(PHYSFS_File *file, byte_array *comments) {
  uint8_t head[27], segments[255];
  int packets = 0;
  if (!decoder_file_starts_with(file, "OggS") || !PHYSFS_seek(file, 0)) return false;
  for (int page = 0; page < HEADER_LIMIT * 4 && take(file, head, 27) && take(file, segments, head[26]); page++) {
    for (int i = 0; i < head[26]; i++) {
      if (!append(file, comments, segments[i])) return false;
      if (segments[i] == OGG_FULL_SEGMENT) continue;
      if (++packets == 2) return true;
      comments->count = 0;
    }
  }
  return false;
}

// A count of frames, or a time such as 1:02.5 or 3.25. Anything else gives -1.
static double frames_in(const char *text, int rate) {
  bool is_time = strpbrk(text, ":.") != NULL;
  for (double total = 0;; text++) {
    char *end;
    total = total * 60 + SDL_strtod(text, &end);
    if (end == text || !(total >= 0 && total <= INT32_MAX)) return -1;
    if (*end != ':') return is_time ? total * rate : total;
    text = end;
  }
}

// Takes a little-endian number, or gives 0 at the end.
static uint32_t take_number(const byte_array *bytes, int64_t *at) {
  uint32_t number = 0;
  if (*at + 4 <= bytes->count) memcpy(&number, bytes->items + *at, 4);
  *at += 4;
  return SDL_SwapLE32(number);
}

static void parse(const byte_array *comments, int64_t at, int rate, double *from, double *to) {
  double length = -1;
  uint32_t vendor = take_number(comments, &at);
  at += vendor;
  for (uint32_t left = take_number(comments, &at); left > 0 && at < comments->count; left--) {
    uint32_t size = take_number(comments, &at);
    char text[64] = "";
    if (size < sizeof text && at + size <= comments->count) memcpy(text, comments->items + at, size);
    at += size;
    if (SDL_strncasecmp(text, "LOOP", 4) != 0) continue;
    const char *name = text + 4 + (text[4] == '_' || text[4] == '-');
    if (SDL_strncasecmp(name, "START=", 6) == 0) *from = frames_in(name + 6, rate);
    if (SDL_strncasecmp(name, "END=", 4) == 0) *to = frames_in(name + 4, rate);
    if (SDL_strncasecmp(name, "LENGTH=", 7) == 0) length = frames_in(name + 7, rate);
  }
  if (length > 0) *to = *from + length;
}

void loop_tags_read(PHYSFS_File *file, int rate, double *from, double *to) {
  PHYSFS_sint64 place = PHYSFS_tell(file);
  byte_array comments = {0};
  if (read_flac_comments(file, &comments)) {
    parse(&comments, 0, rate, from, to);
  } else if (read_ogg_comments(file, &comments) && comments.count > 0) {
    parse(&comments, (int64_t)strlen(comments.items[0] == 'O' ? "OpusTags" : "\3vorbis"), rate, from, to);
  }
  array_free(comments);
  PHYSFS_seek(file, (PHYSFS_uint64)place);
}
