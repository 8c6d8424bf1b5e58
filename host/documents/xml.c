#include <expat.h>
#include <string.h>

#include "core/error.h"
#include "documents/tokens.h"

typedef struct {
  XML_Parser parser;
  int depth;
  bool in_text, failed;
} reading;

static void proceed_if(reading *state, brasa_status status) {
  if (status || state->failed) return;
  state->failed = true;
  error_set("%lu: %s", XML_GetCurrentLineNumber(state->parser), brasa_core_error());
  XML_StopParser(state->parser, XML_FALSE);
}

static void start_element(void *user, const char *name, const char **attributes) {
  reading *state = user;
  size_t count = 0;
  while (attributes[count]) count++;
  state->in_text = false;
  brasa_status status = (++state->depth <= BRASA_DOCUMENT_DEPTH_LIMIT ||
                         fail("it is nested more than %d deep", BRASA_DOCUMENT_DEPTH_LIMIT)) &&
                        tokens_add(BRASA_TOKEN_ELEMENT, count / 2, (double)XML_GetCurrentLineNumber(state->parser)) &&
                        tokens_add_string(name, strlen(name), false);
  for (size_t i = 0; status && i < count; i++) status = tokens_add_string(attributes[i], strlen(attributes[i]), false);
  proceed_if(state, status);
}

static void end_element(void *user, const char *name) {
  (void)name;
  reading *state = user;
  state->depth--;
  state->in_text = false;
  proceed_if(state, state->failed || tokens_add(BRASA_TOKEN_END, 0, 0));
}

static void add_text(void *user, const char *text, int size) {
  reading *state = user;
  proceed_if(state, state->failed || tokens_add_string(text, (size_t)size, state->in_text));
  state->in_text = true;
}

static void start_doctype(void *user, const char *name, const char *system, const char *public_id, int has_subset) {
  (void)name, (void)system, (void)public_id;
  proceed_if(user, !has_subset || fail("a DOCTYPE with declarations of its own, such as entities, is not allowed"));
}

brasa_token *brasa_documents_parse_xml(const char *text, size_t text_size) {
  tokens_begin();
  reading state = {.parser = XML_ParserCreate(NULL)};
  if (!state.parser) {
    error_set("1: out of memory");
    return NULL;
  }
  XML_SetUserData(state.parser, &state);
  XML_SetElementHandler(state.parser, start_element, end_element);
  XML_SetCharacterDataHandler(state.parser, add_text);
  XML_SetStartDoctypeDeclHandler(state.parser, start_doctype);
  bool parsed = XML_Parse(state.parser, text, (int)text_size, XML_TRUE) == XML_STATUS_OK;
  proceed_if(&state, parsed || state.failed || fail("%s", XML_ErrorString(XML_GetErrorCode(state.parser))));
  XML_ParserFree(state.parser);
  return state.failed ? NULL : tokens_first();
}
