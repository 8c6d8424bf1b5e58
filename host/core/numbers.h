// Limiting numbers. NaN gives the lower bound, so the result is always safe to cast to an integer.
#pragma once

static inline double clamp(double value, double low, double high) {
  return value > low ? (value < high ? value : high) : low;
}

static inline float clampf(float value, float low, float high) {
  value = value > low ? value : low;
  return value < high ? value : high;
}
