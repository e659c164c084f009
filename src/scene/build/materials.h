#pragma once

#include <deque>

#include "scene/build/property_scope.h"
#include "unity/pass_plan.h"

namespace undula {

/// Turns materials into passes, each compiled and bound to its values. The scene's lights must be
/// there first.
class MaterialBuilder {
 public:
  /// `always_casts` compiles casters even if no light has shadows.
  MaterialBuilder(const SceneDescription& description, unity::ShaderLibrary& library,
                  BuiltScene& scene, bool always_casts);

  /// The index of the material as this object uses it. `object_name` starts its handles.
  uint32_t material_for(const ObjectDescription& object, const std::string& object_name,
                        const std::string& material);

 private:
  struct Loaded {
    const MaterialDescription& description;
    const compiler::Shader& shader;
    const PropertyScope& scope;
  };

  const Loaded& load(const std::string& name, const Place& asked_at);
  const compiler::Shader& find_shader(const MaterialDescription& material);
  PropertyScope& new_scope(std::string name, const PropertyScope* outer);
  MaterialPass link(const unity::PlannedPass& planned, const PropertyScope& scope);
  uint32_t add_pipeline(const compiler::CompiledPass& compiled);
  Range bind(const compiler::Binding& binding, const PropertyScope& scope,
             const compiler::Shader& owner);
  void require_known(const Properties& properties, const compiler::Shader& shader,
                     std::span<const unity::PlannedPass> plan);

  const SceneDescription& description_;
  unity::ShaderLibrary& library_;
  BuiltScene& scene_;
  TextureStore textures_;
  bool needs_casters_;
  uint32_t main_light_;
  std::deque<PropertyScope> scopes_;
  const PropertyScope& globals_;
  std::map<std::string, Loaded, std::less<>> loaded_;
  std::map<const compiler::Shader*, const PropertyScope*> defaults_;
  std::map<std::tuple<std::string, ShadowCasting, bool>, uint32_t> built_;
  std::map<const compiler::CompiledPass*, uint32_t> pipelines_;
};

}  // namespace undula
