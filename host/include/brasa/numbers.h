// Arithmetic that LuaJIT does not compile.
#pragma once

#include "brasa/core.h"

/// A finite number as the two words of a signed mantissa of 53 bits, and the exponent that `math.frexp` gives.
BRASA_API void brasa_numbers_split(double number, int32_t *low, int32_t *high, int32_t *exponent);
