// Placeholder effects: one oscillator that slides or steps in pitch under a falling envelope.
#include <math.h>
#include <stdlib.h>

#include "audio/sound.h"
#include "core/error.h"

typedef struct {
  double seconds;
  double hertz, end_hertz; // it slides from one to the other
  double step_at, step;    // and jumps by the ratio `step` after this share of its length
  double duty;             // the share of a period for which the pulse is high
  double noise;            // the share of noise
} recipe;

static const double LEVEL = 0.35, ATTACK = 0.002, SMOOTHING = 0.45;

static double between(uint64_t *state, double low, double high) {
  *state = *state * 6364136223846793005U + 1442695040888963407U;
  *state ^= *state >> 29;
  return low + (high - low) * (double)(*state >> 11) / 9007199254740992.0;
}

static recipe choose(brasa_preset preset, uint64_t *state) {
  // Drawn first, since C leaves the order of an initialiser's calls open.
  double size = between(state, 0.75, 1.3), tone = between(state, 0.7, 1.4);
  double slide = between(state, 0.8, 1.25), duty = between(state, 0.25, 0.5);
  switch (preset) {
  case BRASA_PRESET_LASER: return (recipe){0.2 * size, 1500 * tone, 220 * tone * slide, 1, 1, duty, 0};
  case BRASA_PRESET_COIN:
    return (recipe){0.32 * size, 990 * tone, 990 * tone, 0.22, slide > 1 ? 1.5 : 4.0 / 3, duty, 0};
  case BRASA_PRESET_HIT: return (recipe){0.22 * size, 320 * tone, 50 * tone * slide, 1, 1, duty, 0.7};
  default: return (recipe){0.24 * size, 260 * tone, 720 * tone * slide, 1, 1, duty, 0};
  }
}

brasa_status sound_synthesise(audio_sound *sound, brasa_preset preset, int32_t seed) {
  uint64_t state = (uint64_t)(uint32_t)seed << 8 | preset;
  between(&state, 0, 1);
  recipe plan = choose(preset, &state);
  int64_t length = (int64_t)(plan.seconds * BRASA_AUDIO_RATE);
  float *samples = malloc((size_t)length * sizeof(float));
  if (!samples) return fail("out of memory");
  double phase = 0, hiss = 0, smooth = 0;
  for (int64_t i = 0; i < length; i++) {
    double share = (double)i / (double)length, left = 1 - share, before = phase;
    double hertz =
        (plan.end_hertz + (plan.hertz - plan.end_hertz) * left * left) * (share > plan.step_at ? plan.step : 1);
    phase += hertz / BRASA_AUDIO_RATE;
    if (floor(phase * 16) != floor(before * 16)) hiss = between(&state, -1, 1);
    // Lowered by its mean, so that a narrow pulse has no offset.
    double pulse = (phase - floor(phase) < plan.duty ? 2 : 0) - 2 * plan.duty;
    smooth += (pulse + (hiss - pulse) * plan.noise - smooth) * SMOOTHING;
    samples[i] = (float)(smooth * LEVEL * left * sqrt(left) * fmin(1, share * plan.seconds / ATTACK));
  }
  *sound =
      (audio_sound){.samples = samples, .channels = 1, .rate = BRASA_AUDIO_RATE, .length = length, .loop_to = length};
  return BRASA_OK;
}
