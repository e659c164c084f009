// A scene's lights as URP's shaders see them: a main one, and an array of the others. See
// include/UndulaUrp/Input.hlsl and Shadows.hlsl, which this tells of them.
#pragma once

#include "pipelines/pipeline.h"

namespace undula::pipelines {

class UrpLights {
 public:
  UrpLights(const Environment& environment, const UrpSettings& settings);

  /// Null if there is no directional light.
  [[nodiscard]] const SceneLight* main() const { return main_; }
  /// Those whose shadows the settings allow.
  [[nodiscard]] const std::vector<const SceneLight*>& with_shadows() const { return shadowed_; }

  [[nodiscard]] std::string macros() const;
  [[nodiscard]] Keywords keywords(bool takes_shadows) const;
  /// Whether the program takes additional lights by Forward+'s keyword, and the project uses that.
  [[nodiscard]] bool needs_only_clusters(const compiler::ShaderProgram& program) const;

  /// Whether the light's culling mask leaves the layer out. Forward+ has no culling masks.
  [[nodiscard]] bool passes_over(const SceneLight* light, Layer layer) const;

  [[nodiscard]] Pipeline::EngineValues find_values(std::string_view name, Layer layer) const;
  [[nodiscard]] uint32_t find_shadow(std::string_view name) const;

 private:
  [[nodiscard]] bool has_shadow(const SceneLight* light) const;
  /// The light that a name such as undula_LightColor_2 or undula_ShadowMap_Main ends in, or null.
  [[nodiscard]] const SceneLight* named_by(std::string_view name) const;

  UrpSettings settings_;
  const SceneLight* main_ = nullptr;
  std::vector<const SceneLight*> additional_;
  std::vector<const SceneLight*> shadowed_;
  bool has_rendering_layers_ = false;
};

/// With _LightDirection and _LightPosition, which are of the light whose map is drawn.
const std::vector<compiler::EngineUniform>& urp_caster_uniforms();

}  // namespace undula::pipelines
