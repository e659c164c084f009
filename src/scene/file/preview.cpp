#include "scene/file/preview.h"

#include "assets/meshes.h"
#include "assets/vectors.h"
#include "scene/file/mesh_entry.h"
#include "unity/shader_library.h"

namespace undula {
namespace {

constexpr std::string_view stage_text = R"(
render = { background = [0.16, 0.18, 0.22], ambient = [0.3, 0.32, 0.36] }
camera = { position = [0, 0, 0], look_at = [0, 0, 0], fov = 35 }
light = [{ name = "sun", rotation = [45, 40, 0], shadows = "soft", shadow_resolution = 1024 }]
material.preview.shader = ""
material.ground = { shader = "Diffuse", _Color = [0.55, 0.55, 0.55] }
object = [{ name = "preview", mesh = "", material = "preview" },
          { name = "ground", mesh = "plane", material = "ground", shadow = "off" }]
)";

std::string list_text(Float3 v) { return concat("[", v.x, ", ", v.y, ", ", v.z, "]"); }

void place_at(Entry& entry, const Place& place) {
  entry.place = place;
  for (Entry& child : entry.children) place_at(child, place);
}

/// Squares whose colour tells u from v.
std::shared_ptr<const Image> test_pattern() {
  constexpr int size = 256;
  auto image = std::make_shared<Image>(Image{size, size});
  for (int y = size - 1; y >= 0; --y) {
    for (int x = 0; x < size; ++x) {
      const int light = (x / 32 + y / 32) % 2 == 0 ? 110 : 30;
      for (const int channel :
           {light + x * 9 / 16, light + y * 9 / 16, light + 100 - (x + y) / 6, 255}) {
        image->pixels.push_back(static_cast<uint8_t>(channel));
      }
    }
  }
  return image;
}

}  // namespace

// The object keeps its own size and place, which a vertex function may depend on. The stage moves.
Entry preview_stage(const std::filesystem::path& shader, const std::string& mesh) {
  const Place place = {shader.string()};
  const Entry mesh_entry = {.kind = Entry::Kind::Text, .text = mesh.empty() ? "sphere" : mesh};
  Box bounds;
  for (const Vec3 position : make_mesh(read_mesh(mesh_entry, {}), place).positions)
    bounds.add(to_core(position));
  const float size = std::max(length(bounds.size()), 1e-3F);
  const Float3 center = bounds.center();

  Entry stage = parse_toml(stage_text, "");
  for (const std::string& assignment :
       {"camera.position=" + list_text(center + Float3{0, 0.55F, -1.6F} * size),
        "camera.look_at=" + list_text(center - Float3{0, 0.06F, 0} * size),
        concat("camera.near=", size / 10), concat("camera.far=", size * 100),
        concat("light.sun.shadow_distance=", size * 20),
        "object.ground.position=" + list_text({center.x, bounds.low.y - size / 10, center.z}),
        concat("object.ground.scale=", size / 2)}) {
    apply_override(stage, assignment);
  }
  entry_at(stage, "material.preview.shader", place).text = shader.string();
  entry_at(stage, "object.preview.mesh", place).text = mesh_entry.text;
  place_at(stage, place);
  return stage;
}

void add_test_pattern(SceneDescription& stage) {
  MaterialDescription& material = stage.materials["preview"];
  unity::ShaderLibrary library({});
  const compiler::ShaderProperty* const main =
      library.load(material.shader, {}).property("_MainTex");
  if (main == nullptr || main->kind != compiler::ShaderProperty::Kind::Texture ||
      main->shape != compiler::TextureShape::Flat) {
    return;
  }
  Property& property =
      material.properties.try_emplace("_MainTex", TextureDescription()).first->second;
  auto* const texture = std::get_if<TextureDescription>(&property.value);
  if (texture != nullptr && texture->file.empty()) texture->image = test_pattern();
}

}  // namespace undula
