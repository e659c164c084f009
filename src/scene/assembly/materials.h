#pragma once

#include <deque>

#include "pipelines/pipeline.h"
#include "scene/assembly/property_scope.h"
#include "unity/omissions.h"

namespace undula {

/// A material as one object, blit or sky uses it.
struct MaterialInstance {
  std::string label;
  pipelines::MaterialRequest request;
  const PropertyScope* scope = nullptr;
  pipelines::MaterialPlan colors;
  pipelines::MaterialPlan shadow;  ///< Empty if nothing needs it.
  bool allows_batching = true;
  bool is_blit = false;
  // What the scene sets, for its material and for itself.
  const Properties* material_properties = nullptr;
  Properties own_properties;
  bool is_only_shadow = false;
  bool reads_bounds = false;  ///< So it suits no other mesh.
};

/// Loads the scene's materials, and makes instances of them. Its lights must be there first.
class Materials {
 public:
  /// `always_casts` plans casters even if no light has shadows.
  Materials(const SceneDescription& description, pipelines::ShaderLibrary& library,
            pipelines::Pipeline& pipeline, BuiltScene& scene, bool always_casts);

  // Each gives the index of an instance. `path` starts the names of its handles.
  uint32_t for_object(const ObjectDescription& object, const std::string& path,
                      const std::string& material, const Box& bounds);
  uint32_t for_blit(const BlitDescription& blit, const std::string& path);
  /// For a quad that puts an earlier picture behind all that a camera draws.
  uint32_t for_backdrop(std::string_view source, const std::string& path, const Place& place);
  uint32_t for_skybox(const SkyboxDescription& skybox);
  /// Like an earlier instance, but with only one of its passes.
  uint32_t for_one_pass(uint32_t whole, size_t pass);

  /// Takes a material from the description again, or for the first time. Its earlier instances stay
  /// as they are, and its handles go to the later ones.
  void reload(const std::string& name);

  [[nodiscard]] const std::deque<MaterialInstance>& instances() const { return instances_; }

  /// The textures of graphs that were not found.
  [[nodiscard]] const unity::Omissions& omissions() const { return omissions_; }

 private:
  struct Loaded {
    MaterialDescription description;
    const compiler::Shader& shader;
    const PropertyScope& scope;
  };

  const Loaded& load(const std::string& name, MaterialDescription material);
  const Loaded& find(const std::string& name, const Place& asked_at) const;
  MaterialInstance& begin_instance(const Loaded& loaded, const std::string& name);
  uint32_t finish_instance(const Loaded& loaded, const std::string& path, const Properties& own);
  void require_known(const Properties& properties, const MaterialInstance& instance);

  const SceneDescription& description_;
  pipelines::ShaderLibrary& library_;
  pipelines::Pipeline& pipeline_;
  BuiltScene& scene_;
  unity::Omissions omissions_;
  bool needs_casters_;
  std::vector<int> sorting_orders_;   ///< Those of the objects, rising.
  std::deque<PropertyScope> scopes_;  ///< The first is the globals'.
  std::map<std::string, Loaded, std::less<>> loaded_;
  std::deque<MaterialInstance> instances_;
  std::map<std::tuple<std::string, ShadowCasting, bool, bool, int, int, uint32_t>, uint32_t>
      shared_instances_;
};

}  // namespace undula
