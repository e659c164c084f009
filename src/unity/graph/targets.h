// What a graph is to be drawn as: its Graph Settings, or an old graph's master node.
#pragma once

#include "unity/graph/graph.h"

namespace undula::unity::graph {

struct Target {
  enum class Material : uint8_t { Unlit, Lit, Sprite, Fullscreen };
  enum class Blend : uint8_t { Alpha, Premultiply, Additive, Multiply };
  enum class NormalSpace : uint8_t { Tangent, Object, World };

  Place place;
  bool is_built_in = false;
  Material material = Material::Unlit;
  bool is_transparent = false;
  Blend blend = Blend::Alpha;
  bool keeps_highlights = false;  ///< Alpha thins only the diffuse light.
  bool clips = false;
  int cull = 2, z_test = 4;  ///< As materials number them: Back and LEqual.
  bool writes_depth = true;
  bool casts_shadows = true, receives_shadows = true;
  bool allows_overrides = false;      ///< Materials decide the above.
  bool keeps_light_keywords = false;  ///< An Unlit graph has them for its custom functions.
  bool is_specular = false, has_coat = false;
  NormalSpace normal_space = NormalSpace::Tangent;
  bool tints = true;                  ///< A sprite's colour is multiplied by its vertices'.
  const Field* fullscreen = nullptr;  ///< That target's own settings.
};

/// URP's comes first. Fails if the graph has none that can be drawn.
std::vector<Target> targets_of(const Graph& graph);

/// Where the graph's results are, by names such as BaseColor. The vertex stage's are Position,
/// Normal, Tangent and those of the custom interpolators.
struct Blocks {
  std::map<std::string, Port, std::less<>> vertex, fragment;
  std::vector<std::string> interpolators;
};

Blocks blocks_of(const Graph& graph);

}  // namespace undula::unity::graph
