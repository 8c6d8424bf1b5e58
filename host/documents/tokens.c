#include "documents/tokens.h"

#include <string.h>

#include "core/array.h"
#include "core/error.h"
#include "core/lifetime.h"

static ARRAY(brasa_token) tokens;
static ARRAY(char) strings;

void brasa_documents_release(void) {
  array_free(tokens);
  array_free(strings);
}

void tokens_begin(void) {
  lifetime_on_end_game(brasa_documents_release);
  brasa_documents_release();
}

brasa_status tokens_add(int32_t kind, size_t size, double number) {
  if (tokens.count == BRASA_DOCUMENT_TOKEN_LIMIT) return fail("it has more than %d values", BRASA_DOCUMENT_TOKEN_LIMIT);
  return array_push(tokens, (brasa_token){kind, (int32_t)size, number});
}

brasa_status tokens_add_string(const char *bytes, size_t size, bool continues) {
  if (!array_reserve(strings, (size_t)strings.count + size + 1)) return 0;
  if (!continues && !tokens_add(BRASA_TOKEN_STRING, 0, strings.count)) return 0;
  memcpy(strings.items + strings.count, bytes, size);
  strings.count += (int32_t)size;
  tokens.items[tokens.count - 1].size += (int32_t)size;
  return BRASA_OK;
}

brasa_token *tokens_first(void) { return tokens.items; }

const char *brasa_documents_strings(size_t *size) {
  *size = (size_t)strings.count;
  return strings.items ? strings.items : "";
}
