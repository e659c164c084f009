// What both hashing programs must do alike. Each prints lines of "SCENE WHAT HASH".
#ifndef HASH_H
#define HASH_H

#include <stddef.h>
#include <stdint.h>

/// Two frames are hashed: at the scene's time, and this many seconds later.
static const float later = 0.75F;

static const uint32_t empty_hash = 2166136261U;

/// FNV-1a.
static inline uint32_t hash_bytes(uint32_t hash, const void* bytes, size_t size) {
  for (size_t at = 0; at < size; ++at) hash = (hash ^ ((const uint8_t*)bytes)[at]) * 16777619U;
  return hash;
}

#endif
