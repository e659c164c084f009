#include "scene/file/input.h"

#include "scene/file/preview.h"
#include "scene/file/scene_file.h"
#include "support/files.h"

namespace undula {

SceneDescription describe_input(const std::filesystem::path& input, const LoadOptions& options) {
  const bool is_scene = extension_of(input) == ".toml";
  if (!is_scene && extension_of(input) != ".shader") {
    fail({input.string()}, "expected a scene (.toml) or a shader (.shader)");
  }
  Entry document = is_scene ? read_toml(input) : preview_stage(input, options.preview_mesh);
  for (const std::string& assignment : options.overrides) apply_override(document, assignment);
  SceneDescription scene =
      describe_scene(document, is_scene ? input.parent_path() : std::filesystem::path(), options);
  if (!options.project.empty()) scene.include_folders.push_back(options.project);
  if (!is_scene) add_test_pattern(scene);
  return scene;
}

}  // namespace undula
