#include "brasa/numbers.h"

#include <math.h>

void brasa_numbers_split(double number, int32_t *low, int32_t *high, int32_t *exponent) {
  int64_t mantissa = isfinite(number) ? (int64_t)(frexp(number, exponent) * 0x1p53) : (*exponent = 0);
  *low = (int32_t)mantissa;
  *high = (int32_t)(mantissa >> 32);
}
