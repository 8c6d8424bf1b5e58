// What the workload "components" is compared with: its system as a plain C loop over the same arrays.
#include <stdint.h>

void move(const int32_t *slots, int32_t count, float *x, float *y, const float *vx, const float *vy, float dt);

void move(const int32_t *slots, int32_t count, float *x, float *y, const float *vx, const float *vy, float dt) {
  for (int32_t index = 1; index <= count; index++) {
    int32_t slot = slots[index];
    x[slot] += vx[slot] * dt;
    y[slot] += vy[slot] * dt;
  }
}
