// The document being parsed.
#pragma once

#include "brasa/documents.h"

// Frees the last document and starts another.
void tokens_begin(void);

brasa_status tokens_add(int32_t kind, size_t size, double number);

// Adds a string, or with `continues` lengthens the string that was added last.
brasa_status tokens_add_string(const char *bytes, size_t size, bool continues);

brasa_token *tokens_first(void);
