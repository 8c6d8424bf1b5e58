// The list of drawn texts that a spec can ask for.
#pragma once

#include "text/passage.h"

extern bool transcript_is_kept;

brasa_status transcript_add(const passage *text);
