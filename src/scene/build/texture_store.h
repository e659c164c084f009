#pragma once

#include <tuple>

#include "compiler/hlsl/type.h"
#include "scene/built_scene.h"
#include "undula/assets.h"

namespace undula {

/// Loads each texture into the scene once.
class TextureStore {
 public:
  explicit TextureStore(BuiltScene& scene) : scene_(scene) {}

  /// Gives a sampler's index. `default_name` is ShaderLab's, such as "white", for a description
  /// with no picture.
  uint32_t add(const TextureDescription& texture, std::string_view default_name,
               compiler::TextureShape shape, const Place& asked_at);

 private:
  BuiltScene& scene_;
  std::map<std::tuple<std::string, const Image*, bool, bool>, uint32_t> loaded_;
};

}  // namespace undula
