// Pictures for the preview stage.
#pragma once

#include "undula/assets.h"

namespace undula {

/// Squares whose colour tells u from v.
TextureDescription test_pattern();

/// A panorama of sky and ground, in squares whose colour tells the directions apart.
TextureDescription test_panorama();

/// Two greys, which show what a shader lets through or bends.
TextureDescription ground_pattern();

}  // namespace undula
