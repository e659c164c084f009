#include "scene/file/input.h"

#include "project/paths.h"
#include "scene/file/preview.h"
#include "scene/file/scene_file.h"
#include "support/files.h"

namespace undula {
namespace {

namespace fs = std::filesystem;

/// The files whose contents are in the description by now, so that building will not see them.
void add_project_inputs(const Entry& document, const fs::path& folder, SceneDescription& scene) {
  const auto add_meta = [&](const fs::path& asset) {
    const fs::path meta = asset.string() + ".meta";
    if (!asset.empty() && fs::exists(meta)) scene.inputs.push_back(meta);
  };
  for (const auto& [name, material] : scene.materials) {
    for (const auto& [key, property] : material.properties) {
      if (const auto* texture = std::get_if<TextureDescription>(&property.value))
        add_meta(texture->file);
    }
  }
  for (const ObjectDescription& object : scene.objects) {
    if (object.mesh && std::holds_alternative<MeshFile>(*object.mesh))
      add_meta(std::get<MeshFile>(*object.mesh).path);
  }
  const Entry* const materials = document.find("material");
  for (const Entry& material :
       materials != nullptr ? std::span(materials->children) : std::span<const Entry>()) {
    if (const Entry* file = material.find("file"))
      scene.inputs.push_back(project::locate(folder, file->text));
  }
}

}  // namespace

SceneDescription describe_input(const fs::path& input, LoadOptions options) {
  if (!options.project.empty()) {
    if (!fs::is_directory(options.project)) {
      fail({}, "the project '", options.project.string(), "' is not a folder");
    }
    // People name the Assets folder as often as the one around it.
    if ((options.project / "").parent_path().filename() == "Assets")
      options.project = (options.project / "..").lexically_normal();
    options.include_folders.push_back(options.project);
  }

  const std::string extension = extension_of(input);
  const bool is_scene = extension == ".toml";
  if (!is_scene && extension != ".shader" && extension != ".mat") {
    fail({input.string()}, "expected a scene (.toml), a shader (.shader) or a material (.mat)");
  }
  Entry document = is_scene ? read_toml(input) : preview_stage(input, options);
  for (const std::string& assignment : options.overrides) apply_override(document, assignment);
  const fs::path folder = is_scene ? input.parent_path() : fs::path();
  SceneDescription scene =
      is_scene ? describe_scene(document, folder, options) : describe_preview(document, options);
  scene.inputs.push_back(input);
  add_project_inputs(document, folder, scene);
  return scene;
}

}  // namespace undula
