#include "audio/mixer.h"

#include <math.h>
#include <string.h>
#include <threads.h>

#include "core/numbers.h"

enum {
  BLOCK = 160, // frames mixed at once, over which a change of gain is spread so that it does not click
  TAPS = 4,    // frames that the interpolation looks at
  STEP_LIMIT = BRASA_AUDIO_PITCH_LIMIT * DECODER_RATE_LIMIT / BRASA_AUDIO_RATE,
  FRACTION_BITS = 32,
};

// The share of its way back to 1 that the limiter's gain goes in a block: about a fifth of a second in all.
static const float RECOVERY = 0.02F;

typedef struct {
  mixer_order order;
  audio_decoder stream;
  int64_t next;             // the sound's next frame to be read
  int64_t overrun;          // frames of silence read past its end
  audio_frame recent[TAPS]; // what is being played lies between the second and the third
  uint32_t fraction;        // and this far along
  audio_frame gain;         // as it stands
} mixer_channel;

static mixer_order submitted[MIXER_CHANNELS];
static mixer_channel channels[MIXER_CHANNELS];
static float limiter = 1;
static mtx_t orders_lock, channels_lock;
static once_flag locks_made = ONCE_FLAG_INIT;

static void make_locks(void) {
  (void)mtx_init(&orders_lock, mtx_plain);
  (void)mtx_init(&channels_lock, mtx_plain);
}

static void lock(mtx_t *which) {
  call_once(&locks_made, make_locks);
  (void)mtx_lock(which);
}

static void unlock(mtx_t *which) { (void)mtx_unlock(which); }

static int64_t read_run(mixer_channel *channel, audio_frame *frames, int64_t count) {
  const audio_sound *sound = channel->order.sound;
  if (sound->path) return decoder_read(&channel->stream, channel->next, frames, count);
  const float *samples = sound->samples + channel->next * sound->channels;
  if (sound->channels == 2) memcpy(frames, samples, (size_t)count * sizeof *frames);
  for (int64_t i = 0; sound->channels == 1 && i < count; i++) frames[i] = (audio_frame){samples[i], samples[i]};
  return count;
}

// Reads on through the loop's join, so that the interpolation crosses it like any other place.
static void read_frames(mixer_channel *channel, audio_frame *frames, int64_t count) {
  const mixer_order *order = &channel->order;
  bool loops = order->loop_to > order->loop_from;
  int64_t end = loops ? order->loop_to : order->sound->length;
  while (count > 0 && channel->overrun == 0) {
    int64_t left = end - channel->next, got = left > 0 ? read_run(channel, frames, left < count ? left : count) : 0;
    frames += got;
    count -= got;
    channel->next += got;
    if (got > 0) continue;
    if (!loops || channel->next == order->loop_from) break;
    channel->next = order->loop_from;
  }
  memset(frames, 0, (size_t)count * sizeof *frames);
  channel->overrun += count;
}

// A Catmull-Rom curve from `b` to `c`.
static inline float curve(float a, float b, float c, float d, float t) {
  return b + 0.5F * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

// Adds a channel's next frames to `mix`, while its gain moves to `target`.
static void add_channel(mixer_channel *channel, audio_frame *restrict mix, int count, audio_frame target) {
  static audio_frame source[BLOCK * STEP_LIMIT + TAPS + 1];
  uint64_t step = (uint64_t)ldexp(clamp(channel->order.step, 0, STEP_LIMIT), FRACTION_BITS), place = channel->fraction;
  int64_t used = (int64_t)((place + step * (uint64_t)count) >> FRACTION_BITS);
  memcpy(source, channel->recent, sizeof channel->recent);
  read_frames(channel, source + TAPS, used);
  // Gathering first leaves a loop that the compiler can vectorise.
  audio_frame taps[TAPS][BLOCK];
  float along[BLOCK];
  for (int i = 0; i < count; i++, place += step) {
    for (int tap = 0; tap < TAPS; tap++) taps[tap][i] = source[(place >> FRACTION_BITS) + tap];
    along[i] = (float)((uint32_t)place >> 8) * 0x1p-24F;
  }
  audio_frame gain = channel->gain;
  audio_frame slope = {(target.left - gain.left) / (float)count, (target.right - gain.right) / (float)count};
  for (int i = 0; i < count; i++) {
    mix[i].left += (gain.left + slope.left * (float)i) *
                   curve(taps[0][i].left, taps[1][i].left, taps[2][i].left, taps[3][i].left, along[i]);
    mix[i].right += (gain.right + slope.right * (float)i) *
                    curve(taps[0][i].right, taps[1][i].right, taps[2][i].right, taps[3][i].right, along[i]);
  }
  memcpy(channel->recent, source + used, sizeof channel->recent);
  channel->fraction = (uint32_t)place;
  channel->gain = target;
}

static bool is_sounding(const mixer_channel *channel) { return channel->order.sound && channel->overrun < TAPS; }

static void fall_silent(mixer_channel *channel, audio_frame *mix, int count) {
  if (is_sounding(channel) && channel->gain.left + channel->gain.right > 0)
    add_channel(channel, mix, count, (audio_frame){0, 0});
}

static void begin(mixer_channel *channel, const mixer_order *order) {
  audio_decoder stream = channel->stream;
  if (order->sound != channel->order.sound) {
    decoder_close(&stream);
    // A file that has gone since it was checked plays as silence.
    if (order->sound && order->sound->path) decoder_open(&stream, order->sound->path);
  }
  *channel = (mixer_channel){.order = *order, .stream = stream, .next = order->start};
  // A sound's own attack is kept, but cutting into its middle would click.
  if (order->start == 0 && !order->paused) channel->gain = order->gain;
  if (order->sound) read_frames(channel, channel->recent + 1, TAPS - 1);
}

static void follow(mixer_channel *channel, const mixer_order *order, audio_frame *mix, int count) {
  if (order->take != channel->order.take || order->sound != channel->order.sound) {
    fall_silent(channel, mix, count);
    begin(channel, order);
  }
  if (!is_sounding(channel)) return;
  channel->order = *order;
  if (order->paused)
    fall_silent(channel, mix, count);
  else
    add_channel(channel, mix, count, order->gain);
}

// Turns a mix that is too loud down, where cutting off its peaks would distort it.
static void limit(audio_frame *mix, int count) {
  float peak = 1;
  for (int i = 0; i < count; i++) peak = fmaxf(peak, fmaxf(fabsf(mix[i].left), fabsf(mix[i].right)));
  float target = fminf(1 / peak, limiter + (1 - limiter) * RECOVERY), slope = (target - limiter) / (float)count;
  for (int i = 0; i < count; i++) {
    float gain = limiter + slope * (float)i;
    mix[i] = (audio_frame){clampf(mix[i].left * gain, -1, 1), clampf(mix[i].right * gain, -1, 1)};
  }
  limiter = target;
}

void mixer_submit(const mixer_order orders[MIXER_CHANNELS]) {
  lock(&orders_lock);
  memcpy(submitted, orders, sizeof submitted);
  unlock(&orders_lock);
}

void mixer_render(audio_frame *frames, int count) {
  mixer_order orders[MIXER_CHANNELS];
  lock(&channels_lock);
  lock(&orders_lock);
  memcpy(orders, submitted, sizeof orders);
  unlock(&orders_lock);
  memset(frames, 0, (size_t)count * sizeof *frames);
  for (int done = 0, size; done < count; done += size) {
    size = count - done < BLOCK ? count - done : BLOCK;
    for (int i = 0; i < MIXER_CHANNELS; i++) follow(&channels[i], &orders[i], frames + done, size);
    limit(frames + done, size);
  }
  unlock(&channels_lock);
}

void mixer_forget(const audio_sound *sound) {
  lock(&channels_lock);
  lock(&orders_lock);
  for (int i = 0; i < MIXER_CHANNELS; i++) {
    if (!sound || submitted[i].sound == sound) submitted[i] = (mixer_order){0};
    if (!sound || channels[i].order.sound == sound) begin(&channels[i], &(mixer_order){0});
  }
  if (!sound) limiter = 1;
  unlock(&orders_lock);
  unlock(&channels_lock);
}
