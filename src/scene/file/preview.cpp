#include "scene/file/preview.h"

#include "assets/meshes.h"
#include "assets/vectors.h"
#include "project/assets.h"
#include "scene/file/material_entry.h"
#include "scene/file/preview_patterns.h"
#include "scene/file/scene_file.h"
#include "support/files.h"
#include "unity/shader_library.h"

namespace undula {
namespace {

using compiler::Shader;
using compiler::ShaderProperty;
using compiler::TextureShape;

// What depends on the shader or the mesh is left out here, and filled in unless an override gives
// it.
constexpr std::string_view stage_text = R"(
render = { background = [0.16, 0.18, 0.22], ambient = [0.3, 0.32, 0.36] }
camera = {}
light = [{ name = "sun", rotation = [45, 40, 0], shadows = "soft", shadow_resolution = 1024 }]
material.preview = {}
material.ground = { shader = "Diffuse" }
object = [{ name = "preview", mesh = "sphere", material = "preview" },
          { name = "ground", mesh = "plane", material = "ground", shadow = "off" }]
)";

void place_at(Entry& entry, const Place& place) {
  entry.place = place;
  for (Entry& child : entry.children) place_at(child, place);
}

Entry write_stage(const std::filesystem::path& input, const LoadOptions& options) {
  Entry stage = parse_toml(stage_text, "");
  const auto set = [&](std::string_view path, const std::string& text) {
    Entry& entry = entry_at(stage, path, {});
    entry.kind = Entry::Kind::Text;
    entry.text = text;
  };
  set(extension_of(input) == ".mat" ? "material.preview.file" : "material.preview.shader",
      input.string());
  if (!options.preview_mesh.empty()) set("object.preview.mesh", options.preview_mesh);
  if (project::is_linear(input, options.project)) set("render.color_space", "linear");
  place_at(stage, {input.string()});
  for (const std::string& assignment : options.overrides) apply_override(stage, assignment);
  return stage;
}

/// Many shaders leave their main texture out of their Properties, for a script to set.
bool declares_main_sampler(const Shader& shader) {
  const auto is_declaration = [](const compiler::Token& type, const compiler::Token& name) {
    return type.is("sampler2D") && name.is("_MainTex");
  };
  for (const compiler::SubShader& subshader : shader.subshaders) {
    for (const compiler::ShaderPass& pass : subshader.passes) {
      for (const compiler::Tokens part :
           pass.program ? pass.program->parts : std::vector<compiler::Tokens>()) {
        if (std::ranges::adjacent_find(part, is_declaration) != part.end()) return true;
      }
    }
  }
  return false;
}

void fill_if_unset(Properties& properties, std::string_view name,
                   const TextureDescription& pattern) {
  Property& property = properties.try_emplace(std::string(name), pattern).first->second;
  auto* const texture = std::get_if<TextureDescription>(&property.value);
  if (texture != nullptr && texture->file.empty() && texture->files.empty() &&
      texture->target.empty()) {
    texture->image = pattern.image;
  }
}

void add_test_patterns(const Shader& shader, bool has_material_file, SceneDescription& scene) {
  Properties& properties = scene.materials["preview"].properties;
  for (const ShaderProperty& property : shader.properties) {
    if (property.kind != ShaderProperty::Kind::Texture) continue;
    const bool is_main =
        property.name.is("_MainTex") || property.attribute("MainTexture") != nullptr;
    if (property.shape == TextureShape::Flat && is_main) {
      fill_if_unset(properties, property.name.text, test_pattern());
    } else if (property.shape == TextureShape::Cube && (is_main || !has_material_file)) {
      fill_if_unset(properties, property.name.text, test_panorama());
    }
  }
  if (shader.property("_MainTex") == nullptr && declares_main_sampler(shader)) {
    fill_if_unset(scene.globals, "_MainTex", test_pattern());
  }
}

// The object keeps its own size and place, which a vertex function may depend on. The stage moves.
void fit_stage(const Box& bounds, const Entry& stage, SceneDescription& scene) {
  const float size = std::max(length(bounds.size()), 1e-3F);
  const Float3 center = bounds.center();
  const auto fill = [](const Entry& table, std::string_view key, auto& field, auto value) {
    if (table.find(key) == nullptr) field = value;
  };

  const Entry& given = *stage.find("camera");
  CameraDescription& camera = scene.camera;
  camera.frames_objects = false;
  fill(given, "position", camera.transform.position,
       to_api(center + Float3{0, 0.55F, -1.6F} * size));
  if (given.find("rotation") == nullptr) {
    fill(given, "look_at", camera.transform.look_at,
         Animated(to_api(center - Float3{0, 0.06F, 0} * size)));
  }
  fill(given, "fov", camera.fov, 35.F);
  fill(given, "near", camera.near_plane, size / 10);
  fill(given, "far", camera.far_plane, size * 100);
  for (size_t light = 0; light < scene.lights.size(); ++light) {
    fill(stage.find("light")->children[light], "shadow_distance",
         scene.lights[light].shadow_distance, size * 20);
  }
  for (size_t object = 0; object < scene.objects.size(); ++object) {
    if (scene.objects[object].name != "ground") continue;
    const Entry& ground = stage.find("object")->children[object];
    Transform& transform = scene.objects[object].transform;
    fill(ground, "position", transform.position,
         Vec3(center.x, bounds.low.y - size / 10, center.z));
    fill(ground, "scale", transform.scale, Vec3(size / 2, size / 2, size / 2));
  }
}

}  // namespace

SceneDescription describe_preview(const std::filesystem::path& input, const LoadOptions& options) {
  const Entry stage = write_stage(input, options);
  SceneDescription scene = describe_scene(stage, {}, options);
  unity::ShaderLibrary library({options.include_folders});
  const Shader& shader = shader_of(scene.materials["preview"], library);
  add_test_patterns(shader, extension_of(input) == ".mat", scene);
  TextureDescription squares = ground_pattern();
  squares.tiling = {8, 8};
  scene.materials["ground"].properties.try_emplace("_MainTex", std::move(squares));

  if (scene.objects.empty() || !scene.objects[0].mesh)
    fail({input.string()}, "the preview needs a mesh");
  // The mesh has to be measured, and is handed on so that it is read only once.
  MeshSource& source = *scene.objects[0].mesh;
  if (const auto* file = std::get_if<MeshFile>(&source)) scene.inputs.push_back(file->path);
  const auto mesh = std::make_shared<const MeshData>(make_mesh(source, scene.objects[0].place));
  source = mesh;
  fit_stage(bounds_of(*mesh), stage, scene);
  return scene;
}

}  // namespace undula
