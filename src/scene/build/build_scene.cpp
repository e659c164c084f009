#include "scene/build/build_scene.h"

#include "scene/build/lights.h"
#include "scene/build/nodes.h"
#include "scene/build/objects.h"
#include "scene/build/views.h"

namespace undula {
namespace {

FrameSettings frame_settings(const SceneDescription& description) {
  const int width = description.width, height = description.height;
  if (width < 1 || height < 1 || width > max_frame_size || height > max_frame_size) {
    fail(description.place, "the size is ", width, "x", height,
         ", but each side must be from 1 to ", max_frame_size);
  }
  if (description.samples != 1 && description.samples != 4)
    fail(description.place, "'samples' must be 1 or 4");
  return {width, height, description.color_space == ColorSpace::Linear ? 1U : 0U, description.time};
}

}  // namespace

BuiltScene build_scene(const SceneDescription& description, const BuildOptions& options) {
  BuiltScene scene = {frame_settings(description)};
  unity::ShaderLibrary library({description.include_folders, scene.settings.linear != 0,
                                options.optimizes, options.checks_everything});
  const std::vector<uint32_t> nodes = add_object_nodes(scene, description.objects);
  add_lights(scene, description.lights);
  MaterialBuilder materials(description, library, scene, options.checks_everything);
  add_objects(scene, description.objects, nodes, materials, options.cluster_limits);
  add_views(scene, description);
  if (options.checks_everything) {
    for (const auto& [location, message] : library.warnings()) {
      scene.warnings.push_back(diagnose(location, message, Diagnostic::Severity::Warning));
    }
  }
  scene.inputs = library.sources().paths();
  return scene;
}

}  // namespace undula
