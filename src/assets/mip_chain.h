#pragma once

#include "assets/picture.h"
#include "vm/texture.h"

namespace undula {

struct MipOptions {
  bool mipmaps = true;
  bool linear_space = false;  ///< Of the scene.
  bool srgb = true;           ///< Of the picture.
};

/// Lays the layers out as a texture at the end of `texels`, with box-filtered levels. The layers
/// are of one size and kind.
Texture append_texture(std::span<const Picture> layers, const MipOptions& options,
                       std::vector<Word>& texels);

}  // namespace undula
