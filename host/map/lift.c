#include <stdio.h>
#include <string.h>

#include "brasa/map_text.h"
#include "core/array.h"
#include "core/error.h"
#include "core/lifetime.h"
#include "map/decode.h"

// The texts come from Lua and so end in a zero byte, at which every scan here stops.
#define SPACE " \t\r\n"
#define DIGITS "0123456789"
#define BASE64 DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz+/="

static ARRAY(char) lifted;

static void free_lifted(void) { array_free(lifted); }

static brasa_status start(size_t size) {
  lifetime_on_end_game(free_lifted);
  lifted.count = 0;
  return (size <= INT32_MAX || fail("the text is too long")) && array_reserve(lifted, 1);
}

static brasa_status copy(const char *from, const char *to) {
  if (!array_reserve(lifted, lifted.count + (to - from))) return 0;
  memcpy(lifted.items + lifted.count, from, (size_t)(to - from));
  lifted.count += (int32_t)(to - from);
  return BRASA_OK;
}

// Writes the place of the data between `from` and `to`, then its line ends, then `closing`.
static brasa_status note(const char *text, const char *from, const char *to, const char *opening, const char *middle,
                         const char *closing) {
  char place[64];
  int length = snprintf(place, sizeof place, "%s%td,%td%s", opening, from - text, to - from, middle);
  int32_t lines = 0;
  for (const char *next = from; (next = memchr(next, '\n', (size_t)(to - next))); next++) lines++;
  if (!copy(place, place + length) || !array_reserve(lifted, (int64_t)lifted.count + lines)) return 0;
  memset(lifted.items + lifted.count, '\n', (size_t)lines);
  lifted.count += lines;
  return copy(closing, closing + strlen(closing));
}

static const char *finish(const char *from, const char *to, size_t *size) {
  if (!copy(from, to)) return NULL;
  *size = (size_t)lifted.count;
  return lifted.items;
}

static const char *after_space(const char *text) {
  while (*text == ' ' || *text == '\n' || *text == '\r' || *text == '\t') text++;
  return text;
}

static const char *after_json_string(const char *quote) {
  const char *next = quote + 1 + strcspn(quote + 1, "\"\\");
  while (next[0] == '\\' && next[1]) next += 2 + strcspn(next + 2, "\"\\");
  return *next ? next + 1 : next;
}

// The end of a JSON value that may be cell data, or NULL.
static const char *after_json_cells(const char *value) {
  if (*value == '[') {
    const char *end = value + 1 + strspn(value + 1, DIGITS SPACE ",");
    return *end == ']' ? end + 1 : NULL;
  }
  if (*value != '"') return NULL;
  const char *end = value + 1 + strspn(value + 1, BASE64 "\\");
  for (const char *next = value; (next = memchr(next, '\\', (size_t)(end - next))); next++)
    if (next[1] != '/') return NULL;
  return *end == '"' ? end + 1 : NULL;
}

const char *brasa_map_text_lift_json(const char *text, size_t text_size, const char *key, size_t *size) {
  if (!start(text_size)) return NULL;
  const char *copied = text;
  size_t length = strlen(key);
  for (const char *next = text; (next = strchr(next, '"'));) {
    const char *name = next + 1;
    next = after_json_string(next);
    if ((size_t)(next - name) != length + 1 || memcmp(name, key, length) != 0 || *after_space(next) != ':') continue;
    const char *value = after_space(after_space(next) + 1), *end = after_json_cells(value);
    if (!end) continue;
    if (!copy(copied, next - 1) || !array_push(lifted, '@') || !copy(next - 1, value) ||
        !note(text, value, end, "[", "", "]"))
      return NULL;
    copied = next = end;
  }
  return finish(copied, text + text_size, size);
}

static bool starts(const char *text, const char *prefix) { return strncmp(text, prefix, strlen(prefix)) == 0; }

static const char *after(const char *text, const char *ending) {
  const char *found = strstr(text, ending);
  return found ? found + strlen(ending) : text + strlen(text);
}

// The end of a run of `<tile/>` and `<tile gid="N"/>`.
static const char *after_tile_elements(const char *text) {
  for (;;) {
    text = after_space(text);
    if (!starts(text, "<tile")) return text;
    const char *next = text + strlen("<tile");
    if (starts(next, " gid=\"")) {
      next += strlen(" gid=\"");
      while (*next >= '0' && *next <= '9') next++;
      if (*next++ != '"') return text;
    }
    next = after_space(next);
    if (!starts(next, "/>")) return text;
    text = next + 2;
  }
}

const char *brasa_map_text_lift_xml(const char *text, size_t text_size, size_t *size) {
  if (!start(text_size)) return NULL;
  const char *copied = text;
  for (const char *next = text; (next = strchr(next, '<'));) {
    const char *tag = next++;
    if (starts(tag, "<!--")) next = after(tag, "-->");
    if (starts(tag, "<![CDATA[")) next = after(tag, "]]>");
    if (!starts(tag, "<data") && !starts(tag, "<chunk")) continue;
    next += strcspn(next, "<>");
    if (*next != '>' || next[-1] == '/') continue;
    const char *contents = next + 1, *end = after_space(contents);
    end = *end == '<' ? after_tile_elements(end) : end + strspn(end, BASE64 SPACE ",");
    if (!starts(end, "</") || end == after_space(contents)) continue;
    if (!copy(copied, contents) || !note(text, contents, end, "@", "<!--", "-->")) return NULL;
    copied = next = end;
  }
  return finish(copied, text + text_size, size);
}

const char *brasa_map_text_decode_base64(const char *text, size_t text_size, size_t *size) {
  brasa_status status = start(text_size) && array_reserve(lifted, text_size) &&
                        decode_base64(text, text + text_size, (uint8_t *)lifted.items, text_size, size);
  return status ? lifted.items : NULL;
}
