#include "text/transcript.h"

#include <stdio.h>
#include <string.h>

#include "core/array.h"
#include "core/lifetime.h"

enum { LONGEST_PREFIX = 16 };

bool transcript_is_kept;
static ARRAY(char) transcript;

static void forget(void) {
  array_free(transcript);
  transcript_is_kept = false;
}

void brasa_text_start_transcript(void) {
  lifetime_on_end_game(forget);
  transcript.count = 0;
  transcript_is_kept = true;
}

brasa_status transcript_add(const passage *text) {
  if (!array_reserve(transcript, (int64_t)transcript.count + text->size + LONGEST_PREFIX)) return 0;
  transcript.count += snprintf(transcript.items + transcript.count, LONGEST_PREFIX, "%d:", text->size);
  memcpy(transcript.items + transcript.count, text->bytes, (size_t)text->size);
  transcript.count += text->size;
  return BRASA_OK;
}

const char *brasa_text_end_transcript(size_t *size) {
  transcript_is_kept = false;
  *size = (size_t)transcript.count;
  return transcript.items ? transcript.items : "";
}
