// JSON and XML, parsed by jansson and expat into a flat array of tokens from which Lua builds its tables. The tokens
// last until the next parse. A failure's message starts with its line and a colon.
#pragma once

#include "brasa/core.h"

enum { BRASA_DOCUMENT_DEPTH_LIMIT = 200, BRASA_DOCUMENT_TOKEN_LIMIT = 67108864 };

enum {
  BRASA_TOKEN_NULL,
  BRASA_TOKEN_BOOLEAN, // `number` is 0 or 1
  BRASA_TOKEN_NUMBER,
  BRASA_TOKEN_STRING,  // `size` bytes at the offset `number` in brasa_documents_strings
  BRASA_TOKEN_ARRAY,   // followed by `size` values
  BRASA_TOKEN_OBJECT,  // followed by `size` pairs of a string and a value
  BRASA_TOKEN_ELEMENT, // on the line `number`; followed by its name, `size` pairs of strings, and its contents
  BRASA_TOKEN_END,     // of an element
};

typedef struct {
  int32_t kind;
  int32_t size;
  double number;
} brasa_token;

/// Parses a JSON text.
BRASA_API brasa_token *brasa_documents_parse_json(const char *text, size_t text_size);

/// Parses an XML text. One that declares entities is refused, since they can expand without bound.
BRASA_API brasa_token *brasa_documents_parse_xml(const char *text, size_t text_size);

/// The bytes of the last document's strings.
BRASA_API const char *brasa_documents_strings(size_t *size);

/// Frees the last document.
BRASA_API void brasa_documents_release(void);
