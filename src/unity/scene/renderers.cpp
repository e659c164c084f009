// Each GameObject becomes an object, with the mesh and the materials of its renderer.
#include <algorithm>
#include <unordered_set>

#include "core/math/matrix.h"
#include "support/error.h"
#include "support/files.h"
#include "unity/scene/mesh_asset.h"
#include "unity/scene/model_asset.h"
#include "unity/scene/scene_import.h"
#include "unity/scene/sprites.h"
#include "unity/texture_import.h"

namespace undula::unity {
namespace {

using Casting = Item::Renderer::Casting;

std::string_view primitive_name(int64_t file_id) {
  static const std::map<int64_t, std::string_view> names = {{10202, "cube"},   {10206, "cylinder"},
                                                            {10207, "sphere"}, {10208, "capsule"},
                                                            {10209, "plane"},  {10210, "quad"}};
  const auto found = names.find(file_id);
  return found != names.end() ? found->second : "";
}

/// A mesh in a model, or else one that is saved as text, or else nothing.
struct FoundMesh {
  std::shared_ptr<const ModelAsset> model;
  const Model::Part* part = nullptr;
  MeshAsset saved;
  std::optional<MeshSource> as_bound;
  size_t submeshes = 1;
  size_t triangles = 0;
};

class ObjectMaker {
 public:
  ObjectMaker(const SceneImport& import, const GameObject* camera)
      : import_(import), hierarchy_(import.hierarchy), camera_(camera) {}

  void run() {
    for (const GameObject& object : hierarchy_.objects()) {
      const Item* const group = object.find(ClassId::LodGroup);
      if (group != nullptr && object.is_active) choose_level(object, *group);
    }
    import_.scene.objects.reserve(hierarchy_.objects().size());
    for (const GameObject& object : hierarchy_.objects())
      import_.scene.objects.push_back(describe(object));
  }

 private:
  /// The share of the picture's height that the group takes. With no camera, all of it.
  [[nodiscard]] float screen_height(const GameObject& object, const YamlNode& group) const {
    if (camera_ == nullptr) return 1;
    const CameraDescription& camera = import_.scene.camera;
    const glm::vec3 scale = object.scale();
    const float size = group["m_Size"].number_or(1) * std::max(scale.x, std::max(scale.y, scale.z));
    const glm::vec3 center =
        object.to_world * glm::vec4(to_glm(group["m_LocalReferencePoint"].vector_or({})), 1);
    const float half_angle = camera.fov.value / 2;
    const float half_height = camera.ortho_size
                                  ? camera.ortho_size->value
                                  : glm::distance(center, camera_->position()) *
                                        sin_degrees(half_angle) / cos_degrees(half_angle);
    return import_.project.lod_bias * size / (2 * half_height);
  }

  void choose_level(const GameObject& object, const Item& group) {
    const auto renderers_of = [&](const YamlNode& level) {
      std::vector<const Item*> renderers;
      for (const YamlNode& each : level["renderers"].children)
        renderers.push_back(hierarchy_.follow(group, link_in(each["renderer"])));
      return renderers;
    };
    const float height = screen_height(object, group.fields);
    const std::vector<YamlNode>& levels = group.fields["m_LODs"].children;
    for (const YamlNode& level : levels) {
      for (const Item* renderer : renderers_of(level)) other_levels_.insert(renderer);
    }
    auto chosen = std::ranges::find_if(levels, [&](const YamlNode& level) {
      return height >= level["screenRelativeHeight"].number_or(0);
    });
    if (chosen == levels.end()) return;
    while (chosen - levels.begin() < import_.project.finest_lod && chosen + 1 != levels.end())
      ++chosen;
    for (const Item* renderer : renderers_of(*chosen)) other_levels_.erase(renderer);
  }

  ObjectDescription describe(const GameObject& object) {
    ObjectDescription result = {
        .name = object.name,
        .transform = {.position = Vec3(object.local->position),
                      .rotation = Vec3(euler_angles(glm::normalize(object.local->rotation))),
                      .scale = Vec3(object.local->scale),
                      .parent = object.parent != nullptr ? object.parent->name : ""},
        .place = object.item->fields.place};
    result.layer = object.data->layer;
    const Item* const renderer = object.renderer();
    if (object.is_active && renderer != nullptr && !other_levels_.contains(renderer))
      add_renderer(object, *renderer, result);
    return result;
  }

  void add_renderer(const GameObject& object, const Item& item, ObjectDescription& result) {
    const auto& renderer = std::get<Item::Renderer>(item.data);
    if (renderer.materials.empty()) return;
    if (object.find(ClassId::Tree) != nullptr && has_built_in_shader(renderer.materials[0]))
      return import_.omissions.not_drawn(item.fields.place, "Unity's trees", object.name);
    size_t submeshes = 1;
    if (item.type == ClassId::SpriteRenderer) {
      add_sprite(item.fields, result);
    } else if (item.type == ClassId::SkinnedMeshRenderer) {
      const FoundMesh& found = find_mesh(renderer.mesh, object.name);
      if (found.as_bound) result.mesh = pose(object, item, found, result.transform);
      submeshes = found.submeshes;
    } else if (const Item* const filter = object.find(ClassId::MeshFilter)) {
      const FoundMesh& found = find_mesh(std::get<Item::Renderer>(filter->data).mesh, object.name);
      result.mesh = found.as_bound;
      result.is_static = object.data->is_static && fits_batch(found, result);
      submeshes = found.submeshes;
    }
    if (!result.mesh) return;

    for (const AssetReference& material : renderer.materials)
      result.materials.push_back(import_.add_material(material, object.name));
    result.materials.resize(std::max(result.materials.size(), submeshes));
    result.shadow = renderer.casting == Casting::Off ? ShadowCasting::Off : ShadowCasting::Auto;
    result.is_only_shadow = renderer.casting == Casting::ShadowsOnly;
    result.receive_shadows = renderer.receives_shadows;
    if (import_.project.has_rendering_layers) result.rendering_layers = renderer.rendering_layers;
    // Each of the two is a 16-bit number, and the layer comes first.
    result.sorting_order = std::clamp(renderer.sorting_layer, -INT16_MAX, INT16_MAX) * (1 << 16) +
                           std::clamp(renderer.sorting_order, INT16_MIN, INT16_MAX);
  }

  [[nodiscard]] bool has_built_in_shader(const AssetReference& material) const {
    const auto path = material.guid.empty()
                          ? std::optional<std::filesystem::path>(material.place.file)
                          : import_.assets.find_guid(material.guid);
    std::error_code absent;
    if (!material.is_set() || !path || !is_saved_asset(*path) ||
        !std::filesystem::exists(*path, absent))
      return false;
    return AssetReference(
               read_asset(*path, "Material", material.place, material.file_id)["m_Shader"])
        .is_built_in();
  }

  /// Each batched object has vertices of its own, which a large scene has no time or room for.
  bool fits_batch(const FoundMesh& mesh, const ObjectDescription& object) {
    constexpr size_t max_batched_triangles = 1'000'000;
    if (batched_triangles_ + mesh.triangles > max_batched_triangles) {
      import_.omissions.not_drawn(object.place, "static batching past a million triangles",
                                  object.name);
      return false;
    }
    batched_triangles_ += mesh.triangles;
    return true;
  }

  const FoundMesh& find_mesh(const AssetReference& reference, const std::string& user) {
    const auto [entry, is_new] = meshes_.try_emplace(reference.key());
    FoundMesh& found = entry->second;
    // Looking again for one that is missing names this user too.
    if (!reference.is_set() || (!is_new && found.as_bound)) return found;
    MeshData mesh;
    if (reference.is_built_in()) {
      const std::string_view name = primitive_name(reference.file_id);
      if (name.empty()) {
        import_.omissions.not_drawn(reference.place, "Unity's rarer built-in meshes", user);
        return found;
      }
      found.as_bound = Primitive{std::string(name)};
      found.triangles = triangle_count(make_primitive(name, reference.place));
      return found;
    }
    const std::string what = concat("the mesh of '", user, "'");
    const auto path = import_.omissions.find(import_.assets, reference, what);
    if (path) mesh = read_mesh(*path, reference, what, user, found);
    found.triangles = triangle_count(mesh);
    found.submeshes = mesh.submeshes.size();
    if (found.triangles > 0) found.as_bound = std::make_shared<const MeshData>(std::move(mesh));
    return found;
  }

  MeshData read_mesh(const std::filesystem::path& path, const AssetReference& reference,
                     const std::string& what, const std::string& user, FoundMesh& found) const {
    const auto lacks = [&] {
      import_.omissions.missing(
          reference.place, what,
          concat("'", path.string(), "' has no mesh with the fileID ", reference.file_id));
      return MeshData();
    };
    if (is_saved_asset(path)) {
      if (load_yaml(path, reference.place)->find(reference.file_id) == nullptr) return lacks();
      found.saved = read_mesh_asset(read_asset(path, "Mesh", reference.place, reference.file_id));
      if (!found.saved.unsupported.empty())
        import_.omissions.not_drawn(reference.place, found.saved.unsupported, user);
      return found.saved.mesh;
    }
    found.model = load_model_asset(path, reference, import_.omissions);
    if (!found.model) return {};
    found.part = found.model->find_mesh(reference.file_id);
    if (found.part == nullptr) return lacks();
    if (submesh_materials(found.model->model(), *found.part, reference.place).empty()) return {};
    return assemble(found.model->model(), *found.part, found.model->file(), {});
  }

  /// Unity gives a skin's vertices to shaders in the root bone's space, but without its scale. An
  /// object that others hang from keeps its own transform, which shows the same.
  glm::mat4 place_skin(const GameObject& object, const GameObject* root,
                       Transform& transform) const {
    if (root == nullptr || root == &object || object.has_children ||
        root->find(ClassId::SkinnedMeshRenderer) != nullptr || !is_finite(1.F / root->scale()))
      return object.to_world;
    transform = {.scale = Vec3(1.F / root->scale()), .parent = root->name};
    return glm::scale(root->to_world, 1.F / root->scale());
  }

  MeshSource pose(const GameObject& object, const Item& item, const FoundMesh& found,
                  Transform& transform) const {
    const auto& renderer = std::get<Item::Renderer>(item.data);
    std::vector<const GameObject*> bones;
    for (const Link link : renderer.bones) bones.push_back(hierarchy_.owner(item, link));
    if (found.part != nullptr && !bones.empty()) bones = in_models_order(bones, found);
    if (found.part == nullptr) bones.resize(bones.empty() ? 0 : found.saved.bind_poses.size());

    ModelPose pose = {.shape_percents = renderer.shape_percents};
    if (!bones.empty()) {
      const glm::mat4 from_world =
          glm::inverse(place_skin(object, hierarchy_.owner(item, renderer.root_bone), transform));
      for (const GameObject* bone : bones)
        pose.bones.push_back(from_world * (bone != nullptr ? bone : &object)->to_world);
    }
    if (found.part != nullptr) {
      return std::make_shared<const MeshData>(
          assemble(found.model->model(), *found.part, found.model->file(), pose));
    }
    if (found.saved.mesh.positions.empty()) return *found.as_bound;
    MeshData mesh = found.saved.mesh;
    for (size_t bone = 0; bone < pose.bones.size(); ++bone)
      pose.bones[bone] *= found.saved.bind_poses[bone];
    apply_shapes(mesh, found.saved.rig, pose.shape_percents);
    apply_skin(mesh, found.saved.rig, pose.bones, identity_matrix, item.fields.place);
    return std::make_shared<const MeshData>(std::move(mesh));
  }

  /// Unity drops the bones that move nothing, so its list is matched with the file's by name.
  static std::vector<const GameObject*> in_models_order(std::span<const GameObject* const> listed,
                                                        const FoundMesh& found) {
    std::map<std::string_view, const GameObject*> by_name;
    for (const GameObject* bone : listed) {
      if (bone != nullptr) by_name.emplace(bone->data->name, bone);
    }
    const std::vector<Model::Bone>& wanted = found.part->bones;
    std::vector<const GameObject*> bones;
    for (size_t at = 0; at < wanted.size(); ++at) {
      const std::string& name = found.model->model().nodes[wanted[at].node].name;
      const GameObject* const in_place = listed.size() == wanted.size() ? listed[at] : nullptr;
      const bool is_in_place = in_place != nullptr && in_place->data->name == name;
      bones.push_back(!is_in_place && by_name.contains(name) ? by_name[name] : in_place);
    }
    return bones;
  }

  void add_sprite(const YamlNode& renderer, ObjectDescription& result) const {
    const AssetReference sprite(renderer["m_Sprite"]);
    if (!sprite.is_set()) return;
    const std::string what = concat("the sprite of '", result.name, "'");
    std::optional<std::filesystem::path> path;
    if (!sprite.is_built_in()) path = import_.omissions.find(import_.assets, sprite, what);
    if (sprite.is_built_in() || (path && !is_importable_picture(*path)))
      return import_.omissions.not_drawn(sprite.place, "sprites that are not in a picture file",
                                         result.name);
    if (!path) return;
    std::optional<MeshData> mesh = make_sprite_mesh(
        *path, sprite.file_id, renderer, import_.scene.color_space == ColorSpace::Linear);
    if (!mesh) {
      return import_.omissions.missing(
          sprite.place, what,
          concat("'", path->string(), "' has no sprite with the fileID ", sprite.file_id));
    }
    result.mesh = std::make_shared<const MeshData>(std::move(*mesh));
    result.properties["_MainTex"] = import_texture(*path, sprite.place);
    result.properties["_MainTex"].place = sprite.place;
  }

  const SceneImport& import_;
  const Hierarchy& hierarchy_;
  const GameObject* camera_;
  std::unordered_set<const Item*> other_levels_;  ///< The renderers that LOD groups hide.
  std::unordered_map<std::string, FoundMesh> meshes_;
  size_t batched_triangles_ = 0;
};

}  // namespace

void add_objects(const SceneImport& import, const GameObject* camera) {
  ObjectMaker(import, camera).run();
}

}  // namespace undula::unity
