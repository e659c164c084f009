#include "scene/build/build_scene.h"

#include "scene/build/lights.h"
#include "scene/build/nodes.h"
#include "scene/build/skybox.h"
#include "scene/build/views.h"

namespace undula {

BuiltScene build_scene(const SceneDescription& description, const BuildOptions& options) {
  const bool linear = description.color_space == ColorSpace::Linear;
  BuiltScene scene = {
      .settings = {description.width, description.height, linear ? 1U : 0U, description.time},
      .inputs = description.inputs};
  unity::ShaderLibrary library(
      {description.include_folders, linear, options.optimizes, options.checks_everything});
  const std::vector<uint32_t> nodes = add_object_nodes(scene, description.objects);
  add_lights(scene, description.lights);

  Materials materials(description, library, scene, options.checks_everything);
  MeshStore meshes(scene);
  Stage stage = {make_parts(scene, description.objects, nodes, materials, meshes)};
  if (description.skybox) stage.sky_recipe = materials.for_skybox(*description.skybox);
  stage.steps = make_steps(scene, description, stage.parts, materials, meshes);

  UnityTextures unity_textures(scene, description.skybox.has_value());
  Linker linker(scene, library, materials, unity_textures);
  add_views(scene, stage, materials, meshes, linker, library);
  meshes.finish(options.cluster_limits);
  if (unity_textures.reflection() != no_index)
    draw_reflection(scene, scene.textures[unity_textures.reflection()]);

  append(scene.inputs, library.sources().paths());
  std::ranges::sort(scene.inputs);
  scene.inputs.erase(std::ranges::unique(scene.inputs).begin(), scene.inputs.end());
  if (options.checks_everything) {
    for (const auto& [location, message] : library.warnings()) {
      scene.warnings.push_back(diagnose(location, message, Diagnostic::Severity::Warning));
    }
  }
  return scene;
}

}  // namespace undula
