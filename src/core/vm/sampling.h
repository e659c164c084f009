#pragma once

#include "core/vm/level_cache.h"
#include "core/vm/operand.h"
#include "core/vm/shadow_map.h"
#include "core/vm/texture.h"

UNDULA_KERNEL_BEGIN

/// A batch is sampled in slices, so that what lies between the steps stays small.
inline constexpr uint32_t slice_lanes = lane_count == 1 ? 16 : 32 * lane_count;

using Slice = std::array<Word, slice_lanes>;

struct SampleRequest {
  const Texture& texture;
  const Sampler& sampler;
  const Word* texels;
  Operand u;
  Operand v;
  /// Without these, the layer is the first and the level comes from each quad's derivatives.
  Operand layer = {};
  Operand level = {};
  /// Null for a channel that is not wanted. A result may be in the same register as an input.
  std::array<Word*, 4> results = {};
  LevelCache* linear_levels = nullptr;  ///< Optional.
};

/// Any coordinates are safe, NaN included.
void sample_texture(const SampleRequest& request, uint32_t lanes);

/// Writes the lit share of a tent around each position. Outside the map, and at NaN, it is one.
void sample_shadow(const ShadowMap& map, const std::array<Operand, 3>& position, Word* result,
                   uint32_t lanes);

UNDULA_KERNEL_END
