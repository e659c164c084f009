// Tools for seeing inside a shader. They build a scene of their own, and leave image effects out.
#pragma once

#include "undula/renderer.h"

namespace undula {

/// What to show in place of the shaders' colours. Vertex functions and `clip` still run.
enum class Display { Colors, Normals, Tangents, Uv, Depth, Overdraw, Wireframe, ShadowMap };

struct InspectOptions {
  Display display = Display::Colors;
  /// Draws the deformed surface's tangent (red), binormal (green) and normal (blue).
  bool gizmos = false;
  RendererOptions renderer;
};

/// One triangle at one pixel.
struct Fragment {
  enum class Fate { Drawn, Discarded, FailedStencil, FailedDepth };

  std::string object;
  std::string pass;
  /// Every input of the fragment function, by semantic, whether it is used or not.
  std::vector<std::pair<std::string, std::vector<double>>> varyings;
  float depth = 0;  ///< From 0 at the near plane to 1 at the far one.
  bool faces_front = true;
  int covered_samples = 1;
  std::optional<Vec4> output;
  Fate fate = Fate::Drawn;
  std::array<int, 4> color_after = {};  ///< Of the first covered sample, from 0 to 255.
};

class Inspector {
 public:
  static Result<Inspector> create(SceneDescription description, const InspectOptions& options);

  Inspector(Inspector&&) noexcept;
  Inspector& operator=(Inspector&&) noexcept;
  ~Inspector();

  /// A shadow map has its own size. It is that of the first light with shadows.
  Result<Image> render(float time);

  /// Every fragment that reaches a pixel, in the order of drawing. (0, 0) is the top left.
  Result<std::vector<Fragment>> probe(float time, int x, int y);

 private:
  struct State;
  explicit Inspector(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace undula
