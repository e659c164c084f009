#include "scene/file/input.h"

#include "scene/file/preview.h"
#include "scene/file/scene_file.h"
#include "support/files.h"

namespace undula {

SceneDescription describe_input(const std::filesystem::path& input, LoadOptions options) {
  if (!options.project.empty()) {
    if (!std::filesystem::is_directory(options.project)) {
      fail({}, "the project '", options.project.string(), "' is not a folder");
    }
    // People name the Assets folder as often as the one around it.
    if ((options.project / "").parent_path().filename() == "Assets")
      options.project = (options.project / "..").lexically_normal();
    options.include_folders.push_back(options.project);
  }

  const std::string extension = extension_of(input);
  if (extension == ".shader" || extension == ".mat") return describe_preview(input, options);
  if (extension != ".toml") {
    fail({input.string()}, "expected a scene (.toml), a shader (.shader) or a material (.mat)");
  }
  Entry document = read_toml(input);
  for (const std::string& assignment : options.overrides) apply_override(document, assignment);
  return describe_scene(document, input.parent_path(), options);
}

}  // namespace undula
