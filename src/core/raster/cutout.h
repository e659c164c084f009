// Finds whether a blended draw changes nothing wherever one of its textures has no alpha, as most
// sprites and particles do.
#pragma once

#include <optional>

#include "core/raster/pass.h"

namespace undula {

/// That texture, which is sampled at two plain varyings.
struct Cutout {
  const Sampler* sampler;
  const Texture* texture;
  std::array<uint16_t, 2> varyings;
};

/// Only textures that an AlphaMap can describe are found, and only in short programs.
std::optional<Cutout> find_cutout(const RasterPass& pass, const Draw& draw);

}  // namespace undula
