#include <jansson.h>
#include <string.h>

#include "core/error.h"
#include "documents/tokens.h"

static brasa_status add_value(json_t *value, int depth) {
  if (depth > BRASA_DOCUMENT_DEPTH_LIMIT) return fail("it is nested more than %d deep", BRASA_DOCUMENT_DEPTH_LIMIT);
  if (json_is_string(value)) return tokens_add_string(json_string_value(value), json_string_length(value), false);
  if (json_is_number(value)) return tokens_add(BRASA_TOKEN_NUMBER, 0, json_number_value(value));
  if (json_is_boolean(value)) return tokens_add(BRASA_TOKEN_BOOLEAN, 0, json_is_true(value));
  if (json_is_null(value)) return tokens_add(BRASA_TOKEN_NULL, 0, 0);
  if (json_is_array(value)) {
    brasa_status status = tokens_add(BRASA_TOKEN_ARRAY, json_array_size(value), 0);
    for (size_t i = 0; status && i < json_array_size(value); i++)
      status = add_value(json_array_get(value, i), depth + 1);
    return status;
  }
  brasa_status status = tokens_add(BRASA_TOKEN_OBJECT, json_object_size(value), 0);
  for (void *pair = json_object_iter(value); status && pair; pair = json_object_iter_next(value, pair))
    status = tokens_add_string(json_object_iter_key(pair), json_object_iter_key_len(pair), false) &&
             add_value(json_object_iter_value(pair), depth + 1);
  return status;
}

// jansson builds the whole tree first, so a text with too many values is refused by the commas and colons between them.
static brasa_status check_size(const char *text, size_t size) {
  size_t separators = 0;
  bool quoted = false;
  for (size_t i = 0; size > BRASA_DOCUMENT_TOKEN_LIMIT && i < size; i++) {
    quoted ^= text[i] == '"';
    separators += !quoted && (text[i] == ',' || text[i] == ':' || text[i] == '[');
    i += text[i] == '\\';
  }
  return separators < BRASA_DOCUMENT_TOKEN_LIMIT || fail("1: it has more than %d values", BRASA_DOCUMENT_TOKEN_LIMIT);
}

// What people type that JSON forbids, in their words.
static const char *cause_of(const json_error_t *error, const char *text) {
  int at = error->position - 1;
  if (json_error_code(error) == json_error_null_character) return "a string cannot hold the character \\u0000";
  if (json_error_code(error) != json_error_invalid_syntax || at < 0) return error->text;
  if (text[at] == '/' && strstr(error->text, "near '/'")) return "JSON cannot hold comments";
  bool closes = text[at] == '}' || text[at] == ']';
  while (at > 0 && strchr(" \t\r\n", text[at - 1])) at--;
  return closes && at > 0 && text[at - 1] == ',' ? "JSON allows no comma after the last item" : error->text;
}

brasa_token *brasa_documents_parse_json(const char *text, size_t text_size) {
  tokens_begin();
  if (!check_size(text, text_size)) return NULL;
  json_error_t error;
  json_t *root = json_loadb(text, text_size, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, &error);
  if (!root) error_set("%d: %s", error.line > 0 ? error.line : 1, cause_of(&error, text));
  brasa_status status = root && (add_value(root, 1) || fail("1: %s", brasa_core_error()));
  json_decref(root);
  return status ? tokens_first() : NULL;
}
