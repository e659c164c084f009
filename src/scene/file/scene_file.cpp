#include "scene/file/scene_file.h"

#include <algorithm>

#include "pipelines/tone_mapping.h"
#include "scene/file/frame_entries.h"
#include "scene/file/material_entry.h"
#include "scene/file/object_entry.h"
#include "scene/file/values.h"
#include "support/files.h"
#include "support/paths.h"
#include "unity/scene/unity_scene.h"

namespace undula {
namespace {

using std::filesystem::path;
using Project = std::optional<unity::ProjectSettings>;

/// The scene's own keys are read over these.
void take_defaults(const unity::ProjectSettings& project, SceneDescription& scene) {
  scene.color_space = project.is_linear ? ColorSpace::Linear : ColorSpace::Gamma;
  scene.platform = Platform::Direct3d;
  scene.samples = project.samples > 1 ? 4 : 1;
  scene.linear_intensity = project.has_linear_intensity;
  scene.urp = project.urp;
}

void read_render(const Entry& entry, SceneDescription& scene) {
  TableReader table(entry);
  scene.place = entry.place;
  std::array size = {scene.width, scene.height};
  table.get("size", size);
  scene.width = size[0];
  scene.height = size[1];
  table.get("time", scene.time);
  table.get("samples", scene.samples);
  table.get("hdr", scene.hdr);
  table.choose("hdr_format", scene.hdr_format, {"rgba8", "half", "float"});
  table.get("compact_vertices", scene.compact_vertices);
  table.get("ids_and_normals", scene.draws_ids_and_normals);
  table.choose("platform", scene.platform, {"opengl", "direct3d"});
  table.choose("color_space", scene.color_space, {"gamma", "linear"});
  if (const Entry* color = table.take("background"))
    read_animated(*color, scene.background, read_color);
  if (const Entry* ambient = table.take("ambient")) read_ambient(*ambient, scene);
  table.get("ambient_intensity", scene.ambient_intensity);
  table.get("linear_intensity", scene.linear_intensity);
  if (entry.find("pipeline") != nullptr)
    table.choose("pipeline", scene.pipeline.emplace(), {"built-in", "urp"});
  table.finish();
}

void read_light(const Entry& entry, LightDescription& light) {
  TableReader table(entry);
  table.get("name", light.name);
  table.choose("type", light.type, {"directional", "point", "spot"});
  read_transform(table, light.transform);
  if (const Entry* color = table.take("color")) read_animated(*color, light.color, read_rgb);
  table.get("intensity", light.intensity);
  table.get("range", light.range);
  table.get("spot_angle", light.spot_angle);
  table.choose("shadows", light.shadows, {"none", "hard", "soft"});
  table.get("shadow_resolution", light.shadow_resolution);
  table.get("shadow_distance", light.shadow_distance);
  table.get("shadow_strength", light.shadow_strength);
  table.get("sun", light.is_sun);
  table.get("inner_spot_angle", light.inner_spot_angle);
  read_layers(table, "layers", light.layers);
  read_layers(table, "rendering_layers", light.rendering_layers);
  read_layers(table, "shadow_rendering_layers", light.shadow_rendering_layers);
  table.finish();
}

/// The objects or the lights that a scene has from Unity's, by their names.
class Inherited {
 public:
  explicit Inherited(const auto& descriptions) {
    for (const auto& each : descriptions) indices_.emplace(each.name, indices_.size());
  }

  /// The one that a table changes, if any.
  [[nodiscard]] std::optional<size_t> changed_by(const Entry& table) const {
    const Entry* const name = table.find("name");
    const auto found = indices_.find(name != nullptr ? name->text : "");
    return found != indices_.end() ? std::optional(found->second) : std::nullopt;
  }

  /// For a table that adds nothing, and so has a misspelt name.
  [[noreturn]] void refuse(const Entry& table, std::string_view key_of_new_one) const {
    const std::string name = table.find("name") != nullptr ? table.find("name")->text : "";
    const std::string nearest = suggestion(name, keys_of(indices_));
    fail(table.place, "there is no ", table.key, " '", name, "' to change",
         nearest.empty() ? concat(", and a new one needs a '", key_of_new_one, "'") : nearest);
  }

 private:
  std::unordered_map<std::string, size_t> indices_;
};

void read_lights(const Entry& list, bool has_base, const Project& project,
                 SceneDescription& scene) {
  const Inherited inherited(scene.lights);
  for (const Entry& table : list.items()) {
    const std::optional<size_t> index = inherited.changed_by(table);
    if (!index && has_base && table.find("type") == nullptr) inherited.refuse(table, "type");
    if (!index) {
      scene.lights.push_back(
          unity::default_light(project.value_or(unity::ProjectSettings()), scene.camera));
      scene.lights.back().place = table.place;
    }
    read_light(table, index ? scene.lights[*index] : scene.lights.back());
  }
}

/// Whether anything in the document has the name as its parent or its mirror.
bool is_referred_to(const Entry& entry, const std::string& name) {
  if (entry.kind == Entry::Kind::Text)
    return (entry.key == "parent" || entry.key == "mirror") && entry.text == name;
  return std::ranges::any_of(entry.children,
                             [&](const Entry& each) { return is_referred_to(each, name); });
}

void read_objects(const Entry& document, const path& folder, unity::MaterialSources& materials,
                  SceneDescription& scene) {
  const bool has_base = document.find("from") != nullptr;
  const Inherited inherited(scene.objects);
  for (const Entry& table : document.find("object")->items()) {
    if (const std::optional<size_t> index = inherited.changed_by(table)) {
      read_object(table, folder, true, materials, scene.objects[*index]);
      continue;
    }
    const Entry* const name = table.find("name");
    if (has_base && table.find("mesh") == nullptr && name != nullptr &&
        !is_referred_to(document, name->text))
      inherited.refuse(table, "mesh");
    read_object(table, folder, false, materials,
                scene.objects.emplace_back(ObjectDescription{.place = table.place}));
  }
}

/// Reads the Unity scene that the document starts from, as far as the document bears on that.
void inherit_scene(const Entry& document, unity::SceneRequest request, SceneDescription& scene,
                   unity::MaterialSources& materials, unity::Omissions& omissions) {
  if (extension_of(request.file) != ".unity" && extension_of(request.file) != ".prefab")
    document.find("from")->expected("a .unity or a .prefab file");
  SceneDescription wanted = scene;
  if (const Entry* render = document.find("render")) read_render(*render, wanted);
  scene.width = wanted.width;
  scene.height = wanted.height;
  scene.color_space = wanted.color_space;
  scene.pipeline = wanted.pipeline;
  if (const Entry* objects = document.find("object")) {
    for (const Entry& table : objects->items()) {
      const Entry *name = table.find("name"), *active = table.find("active");
      if (name == nullptr) continue;
      if (active != nullptr) read(*active, request.activity[name->text]);
      for (const char* key : {"position", "rotation", "scale", "look_at", "parent"}) {
        if (table.find(key) != nullptr) request.moved.insert(name->text);
      }
    }
  }
  unity::read_unity_scene(request, scene, materials, omissions);
}

}  // namespace

SceneDescription describe_scene(const Entry& document, const path& folder,
                                const LoadOptions& options) {
  SceneDescription scene = {.include_folders = options.include_folders, .place = document.place};
  TableReader file(document);
  const Entry* const from = file.take("from");
  path base;
  if (from != nullptr) {
    std::string written;
    read(*from, written);
    base = locate(folder, written);
  }
  const Project project = unity::find_project_settings(
      from != nullptr ? base : path(document.place.file), options.project);
  if (project) take_defaults(*project, scene);
  const Entry* const render = file.take("render");
  const bool chooses_pipeline = render != nullptr && render->find("pipeline") != nullptr;
  if (project && project->unsupported_pipeline && !chooses_pipeline)
    throw Error(*project->unsupported_pipeline);
  if (project) scene.pipeline = project->pipeline;

  unity::MaterialSources inherited;
  unity::Omissions omissions;
  if (from != nullptr) {
    inherit_scene(document,
                  {base, from->place, options.project, project.value_or(unity::ProjectSettings())},
                  scene, inherited, omissions);
  }
  scene.hdr |= options.prefers_hdr || document.find("tone_mapping") != nullptr;
  if (render != nullptr) read_render(*render, scene);
  if (const Entry* urp = file.take("urp")) read_urp_settings(*urp, scene.urp);
  file.get("camera", scene.camera);
  file.get("overlay", scene.overlays);
  if (const Entry* lights = file.take("light"))
    read_lights(*lights, from != nullptr, project, scene);
  if (const Entry* globals = file.take("globals")) {
    for (auto& [name, value] : read_properties(*globals, folder))
      scene.globals[name] = std::move(value);
  }
  const Entry* const materials = file.take("material");
  if (const Entry* skybox = file.take("skybox")) read_skybox(*skybox, folder, scene);
  if (const Entry* fog = file.take("fog"))
    scene.fog = read_fog(*fog, scene.fog.value_or(FogDescription()));
  if (const Entry* targets = file.take("target")) {
    for (const Entry& target : targets->fields()) scene.targets[target.key] = read_target(target);
  }
  if (const Entry* blits = file.take("blit")) {
    for (const Entry& blit : blits->items()) scene.blits.push_back(read_blit(blit, folder));
    // A Unity scene's tone mapping stays last.
    std::stable_partition(scene.blits.begin(), scene.blits.end(), [](const BlitDescription& each) {
      return each.material != pipelines::tone_mapping_material;
    });
  }
  if (const Entry* tones = file.take("tone_mapping")) read_tone_mapping(*tones, scene);
  if (scene.ambient_mode == AmbientMode::Sky && !scene.skybox)
    fail(scene.ambient.place, "ambient light from the sky needs a [skybox]");
  file.take("test");  // Only `undula test` reads it.
  const Entry* const objects = file.take("object");
  file.finish();
  if (objects != nullptr) read_objects(document, folder, inherited, scene);
  read_materials(materials, folder, options, inherited, omissions, scene);
  if (objects == nullptr && from == nullptr && !scene.skybox && scene.blits.empty())
    fail(document.place, "the scene has no [[object]]");
  scene.warnings = omissions.warnings();
  return scene;
}

}  // namespace undula
