#include "brasa/fingerprint.h"

#include <math.h>
#include <string.h>

#include "ecs/entities.h"

uint32_t brasa_fingerprint_mix(uint32_t hash, double number) {
  uint64_t bits = 0;
  // Neither the sign of zero nor the bits of a NaN are the same in compiled and interpreted Lua.
  if (number != 0 && !isnan(number)) memcpy(&bits, &number, sizeof bits);
  bits = (bits ^ (bits >> 32) ^ hash) * 0x9e3779b97f4a7c15U;
  return (uint32_t)(((bits ^ (bits >> 29)) * 0xbf58476d1ce4e5b9U) >> 32);
}

brasa_status brasa_fingerprint_entities(brasa_world world, int32_t limit, uint32_t *hash) {
  const entity_world *found = pool_get(&entity_worlds, world);
  if (!found) return 0;
  int32_t count = found->slots.count, stride = limit > 0 && count > limit ? count / limit : 1;
  *hash = brasa_fingerprint_mix(0, count);
  for (int32_t i = 0; i < count; i += stride) {
    int32_t slot = found->slots.items[i];
    const double parts[] = {motions[slot].x, motions[slot].y, motions[slot].vx, motions[slot].vy, poses[slot].angle};
    for (size_t part = 0; part < sizeof parts / sizeof *parts; part++)
      *hash = brasa_fingerprint_mix(*hash, parts[part]);
  }
  return BRASA_OK;
}
