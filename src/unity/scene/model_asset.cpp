// Until Unity 2019 the .meta listed each object's fileID by its class and name, and it still lists
// those of a model that was imported back then. Any other is a hash of the class and the name. For
// the prefab's objects that is their own name until 2019.3, and since then their path.
#include "unity/scene/model_asset.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <cfloat>

#include "support/files.h"
#include "support/load_cache.h"
#include "unity/import_settings.h"

namespace undula::unity {
namespace {

constexpr int material_class = 21;
constexpr int mesh_class = 43;
constexpr std::string_view root_name = "//RootNode";

/// The 2 of "Rock_LOD2".
std::optional<int> lod_level(std::string_view name) {
  if (name.empty() || name.back() < '0' || name.back() > '7') return std::nullopt;
  return name.substr(0, name.size() - 1).ends_with("_LOD") ? std::optional(name.back() - '0')
                                                           : std::nullopt;
}

}  // namespace

/// Hashes each name, with the number of times that it has come before.
class ModelAsset::IdHasher {
 public:
  int64_t next(std::string_view type, std::string_view name) {
    std::string text = concat("Type:", type, "->", name);
    text += concat(counts_[text]++);
    return static_cast<int64_t>(XXH64(text.data(), text.size(), 0));
  }

 private:
  std::unordered_map<std::string, int> counts_;
};

class ModelAsset::PrefabMaker {
 public:
  PrefabMaker(const ModelAsset& asset, const AssetReference& self)
      : asset_(asset), model_(*asset.model_), self_(self) {}

  Prefab run() && {
    const bool is_merged = has_one_top_node();
    const std::string name = asset_.file_.path.stem().string();
    const Placed root = add_object(is_merged ? placement_of(model_.nodes[0]) : Placement(), name,
                                   std::string(root_name), concat(root_name, "/root"), nullptr);
    if (is_merged) placed_.push_back(root);
    for (size_t index = placed_.size(); index < model_.nodes.size(); ++index) {
      const Model::Node& node = model_.nodes[index];
      const Placed parent = node.parent ? placed_[*node.parent] : root;
      const std::string own = unique_among_siblings(parent, node.name);
      placed_.push_back(
          add_object(placement_of(node), own, own, concat(parent.path, "/", own), &parent));
    }
    for (size_t index = 0; index < placed_.size(); ++index)
      add_components(model_.nodes[index], placed_[index]);
    for (const auto& [parent, levels] : lod_members_)
      add_lod_group(parent ? placed_[*parent] : root, levels);
    return std::move(prefab_);
  }

 private:
  struct Placed {
    size_t object;  ///< The index of its GameObject. Its Transform is next.
    std::string listed_name;
    std::string path;
  };

  /// By level, the nodes that belong to it, each with the index of its renderer.
  using LodLevels = std::map<int, std::vector<std::pair<const Model::Node*, size_t>>>;

  /// Unity makes a lone top node of an FBX file the prefab's root.
  [[nodiscard]] bool has_one_top_node() const {
    return extension_of(asset_.file_.path) == ".fbx" && !asset_.keeps_root_ &&
           std::ranges::count_if(model_.nodes,
                                 [](const Model::Node& node) { return !node.parent; }) == 1 &&
           asset_.listed_ids(static_cast<int>(ClassId::GameObject), model_.nodes[0].name).empty();
  }

  std::string unique_among_siblings(const Placed& parent, const std::string& name) {
    const int earlier = sibling_counts_[{parent.object, name}]++;
    return earlier > 0 ? concat(name, " ", earlier) : name;
  }

  [[nodiscard]] Placement placement_of(const Model::Node& node) const {
    return import_placement(model_, node, asset_.file_);
  }

  static Link link(size_t from, size_t to) { return {static_cast<int32_t>(to - from)}; }

  Item& add_item(ClassId type, std::string_view type_name, const Placed& owner) {
    const size_t index = prefab_.items.size();
    const std::string path =
        type == ClassId::GameObject ? owner.path : concat(owner.path, "/", type_name);
    prefab_.by_file_id[hasher_.next(type_name, path)] = index;
    prefab_.by_file_id[hasher_.next(type_name, owner.listed_name)] = index;
    const auto listed = asset_.listed_ids(static_cast<int>(type), owner.listed_name);
    if (const size_t use = listed_uses_[{type, owner.listed_name}]++; use < listed.size())
      prefab_.by_file_id[listed[use]] = index;
    return prefab_.items.emplace_back(Item{.type = type,
                                           .owner = link(index, owner.object),
                                           .fields = {.place = {asset_.file_.path.string()}}});
  }

  Placed add_object(const Placement& placement, const std::string& name, std::string listed_name,
                    std::string path, const Placed* parent) {
    Placed placed = {prefab_.items.size(), std::move(listed_name), std::move(path)};
    add_item(ClassId::GameObject, "GameObject", placed).data = Item::GameObject{name};
    add_item(ClassId::Transform, "Transform", placed).data = Item::Transform{
        parent != nullptr ? link(placed.object, parent->object) : Link(), placement};
    return placed;
  }

  [[nodiscard]] AssetReference reference_to(int64_t file_id) const {
    AssetReference reference = self_;
    reference.file_id = file_id;
    return reference;
  }

  [[nodiscard]] AssetReference material_reference(int index) const {
    if (index < 0 || !asset_.imports_materials_)
      return AssetReference::built_in(default_material_id);
    const auto remapped = asset_.remapped_.find(asset_.materials_[index].name);
    return remapped != asset_.remapped_.end() ? remapped->second
                                              : reference_to(asset_.material_ids_[index]);
  }

  void add_components(const Model::Node& node, const Placed& placed) {
    if (node.is_camera && asset_.imports_cameras_) add_item(ClassId::Camera, "Camera", placed);
    if (node.is_light && asset_.imports_lights_) add_item(ClassId::Light, "Light", placed);
    if (!node.part) return;
    const Model::Part& part = model_.parts[*node.part];
    Item::Renderer renderer = {.mesh = reference_to(asset_.part_ids_[*node.part])};
    for (const int material : submesh_materials(model_, part, self_.place))
      renderer.materials.push_back(material_reference(material));
    if (renderer.materials.empty()) return;

    for (const BlendShape& shape : model_.pieces[part.pieces[0]].rig.shapes)
      renderer.shape_percents.push_back(shape.saved_percent);
    for (size_t bone = 0; asset_.imports_skins_ && bone < part.bones.size(); ++bone) {
      const size_t transform = placed_[part.bones[bone].node].object + 1;
      renderer.bones.push_back(link(prefab_.items.size(), transform));
    }
    const bool is_skinned = !renderer.bones.empty() || !renderer.shape_percents.empty();
    if (!is_skinned)
      add_item(ClassId::MeshFilter, "MeshFilter", placed).data = Item::Renderer{renderer.mesh};
    // Nodes come after their parents, so this bone is the nearest to the top.
    if (!renderer.bones.empty())
      renderer.root_bone = std::ranges::min(renderer.bones, {}, &Link::offset);
    Item& item = is_skinned ? add_item(ClassId::SkinnedMeshRenderer, "SkinnedMeshRenderer", placed)
                            : add_item(ClassId::MeshRenderer, "MeshRenderer", placed);
    item.is_on = node.is_visible || !asset_.imports_visibility_;
    item.data = std::move(renderer);
    if (const std::optional<int> level = lod_level(node.name); level && placed.object != 0)
      lod_members_[node.parent][*level].push_back({&node, prefab_.items.size() - 1});
  }

  /// Unity gives one to the parent of meshes that are named for their levels. It is read like a
  /// saved one, whose fileIDs are the items' indices.
  void add_lod_group(const Placed& parent, const LodLevels& levels) {
    glm::vec3 low(FLT_MAX), high(-FLT_MAX);
    std::string text = "--- !u!205 &1\nLODGroup:\n  m_LODs:\n";
    size_t rank = 0;
    for (const auto& [level, members] : levels) {
      text += concat("  - screenRelativeHeight: ", lod_height(rank++, levels.size()),
                     "\n    renderers:\n");
      for (const auto& [node, renderer] : members) {
        text += concat("    - renderer: {fileID: ", renderer, "}\n");
        const glm::mat4 to_parent = placement_of(*node).matrix();
        const MeshData mesh = assemble(model_, model_.parts[*node->part], asset_.file_, {});
        for (const Vec3 position : mesh.positions) {
          const glm::vec3 place = to_parent * glm::vec4(to_glm(position), 1);
          low = glm::min(low, place);
          high = glm::max(high, place);
        }
      }
    }
    const glm::vec3 center = (low + high) / 2.F, size = high - low;
    text += concat("  m_Size: ", std::max(size.x, std::max(size.y, size.z)),
                   "\n  m_LocalReferencePoint: {x: ", center.x, ", y: ", center.y,
                   ", z: ", center.z, "}\n");
    const YamlFile file(text, asset_.file_.path.string());
    const auto to_renderer = [from = prefab_.items.size()](const YamlNode& reference) {
      return link(from, reference["fileID"].file_id_or(0));
    };
    add_item(ClassId::LodGroup, "LODGroup", parent).fields =
        read_item(file, file.documents()[0], to_renderer).fields;
  }

  /// As the .meta has it. By default each level ends at half the height of the one before.
  [[nodiscard]] float lod_height(size_t rank, size_t levels) const {
    if (rank < asset_.lod_heights_.size()) return asset_.lod_heights_[rank];
    return rank + 1 == levels ? 0.01F : 0.25F / static_cast<float>(1 << rank);
  }

  const ModelAsset& asset_;
  const Model& model_;
  const AssetReference& self_;
  IdHasher hasher_;
  std::map<std::pair<size_t, std::string>, int> sibling_counts_;
  std::map<std::pair<ClassId, std::string>, size_t> listed_uses_;
  std::vector<Placed> placed_;                              ///< One for each node.
  std::map<std::optional<size_t>, LodLevels> lod_members_;  ///< By their parent node.
  Prefab prefab_;
};

ModelAsset::ModelAsset(const std::filesystem::path& path, const Place& asked_at)
    : file_(import_model(path)),
      model_(load_model(path, asked_at)),
      materials_(read_materials(*model_, path)) {
  const YamlNode settings = read_import_settings(path, "ModelImporter");
  const YamlNode& meshes = settings["meshes"];
  keeps_root_ = meshes["preserveHierarchy"].flag_or(false);
  imports_visibility_ = meshes["importVisibility"].flag_or(false);
  imports_cameras_ = meshes["importCameras"].flag_or(false);
  imports_lights_ = meshes["importLights"].flag_or(false);
  imports_skins_ = settings["animationType"].flag_or(true);
  for (const YamlNode& each : meshes["lODScreenPercentages"].children)
    lod_heights_.push_back(each.number_or(0));
  read_listed_ids(settings);
  read_material_settings(settings);
  number_assets();
}

void ModelAsset::read_listed_ids(const YamlNode& settings) {
  constexpr int64_t ids_per_class = 100'000;
  for (const YamlNode& entry : settings["fileIDToRecycleName"].children) {
    const int64_t id = entry.key_as_file_id();
    listed_[{id / ids_per_class, entry.text}].push_back(id);
  }
  for (const YamlNode& entry : settings["internalIDToNameTable"].children) {
    for (const YamlNode& id : entry["first"].children) {
      listed_[{id.key_as_file_id(), entry["second"].text}].push_back(id.file_id_or(0));
    }
  }
}

void ModelAsset::read_material_settings(const YamlNode& settings) {
  const YamlNode& materials = settings["materials"];
  imports_materials_ =
      materials["importMaterials"].flag_or(true) && materials["materialImportMode"].flag_or(true);
  // Before Unity 2017.2 they were always files, and there was no such setting.
  extracts_materials_ = materials.exists() && materials["materialLocation"].whole_or(0) == 0;
  material_naming_ = materials["materialName"].whole_or(0);
  for (const YamlNode& entry : settings["externalObjects"].children) {
    const AssetReference target(entry["second"]);
    if (entry["first"]["type"].text == "UnityEngine:Material" && target.is_set())
      remapped_[entry["first"]["name"].text] = target;
  }
}

void ModelAsset::number_assets() {
  IdHasher hasher;
  std::map<std::pair<int, std::string>, size_t> uses;
  const auto number = [&](int class_id, std::string_view type, const std::string& name,
                          size_t index, std::unordered_map<int64_t, size_t>& by_id) {
    const auto listed = listed_ids(class_id, name);
    if (const size_t use = uses[{class_id, name}]++; use < listed.size())
      by_id[listed[use]] = index;
    const int64_t id = hasher.next(type, name);
    by_id[id] = index;
    return id;
  };
  part_ids_.resize(model_->parts.size());
  for (const Model::Node& node : model_->nodes) {
    if (node.part)
      part_ids_[*node.part] = number(mesh_class, "Mesh", node.name, *node.part, parts_by_id_);
  }
  for (size_t index = 0; index < materials_.size(); ++index) {
    materials_[index].index = static_cast<int>(index);
    material_ids_.push_back(
        number(material_class, "Material", materials_[index].name, index, materials_by_id_));
  }
}

std::span<const int64_t> ModelAsset::listed_ids(int class_id, const std::string& name) const {
  // Old versions cut a large mesh into numbered parts. Here the first is all of it.
  const bool may_be_cut = class_id != static_cast<int>(ClassId::GameObject) &&
                          class_id != static_cast<int>(ClassId::Transform);
  auto found = listed_.find({class_id, name});
  if (found == listed_.end() && may_be_cut) found = listed_.find({class_id, name + "_MeshPart0"});
  return found != listed_.end() ? found->second : std::span<const int64_t>();
}

Prefab ModelAsset::make_prefab(const AssetReference& self) const {
  return PrefabMaker(*this, self).run();
}

const Model::Part* ModelAsset::find_mesh(int64_t file_id) const {
  const auto found = parts_by_id_.find(file_id);
  return found != parts_by_id_.end() ? &model_->parts[found->second] : nullptr;
}

std::optional<EmbeddedMaterial> ModelAsset::find_material(int64_t file_id) const {
  const auto found = materials_by_id_.find(file_id);
  if (found == materials_by_id_.end()) return std::nullopt;
  return EmbeddedMaterial{materials_[found->second], file_.path};
}

// Unity looks in the Materials folders from the model's upward, so the nearest of the name is
// meant.
std::optional<std::filesystem::path> ModelAsset::extracted(const ModelMaterial& material,
                                                           const AssetDatabase& assets) const {
  if (!extracts_materials_) return std::nullopt;
  enum Naming { ByTexture, ByMaterial, ByModelAndMaterial, ByTextureOrBoth };
  std::vector<std::string> names;
  if (material.color_map && (material_naming_ == ByTexture || material_naming_ == ByTextureOrBoth))
    names.push_back(resolve_path({}, material.color_map->file).stem().string());
  const std::string own = material.name.empty() ? "defaultMat" : material.name;
  names.push_back(
      material_naming_ >= ByModelAndMaterial ? concat(file_.path.stem().string(), "-", own) : own);
  const auto shared_length = [&](const std::filesystem::path& other) {
    const auto &a = file_.path.native(), &b = other.native();
    return std::ranges::mismatch(a, b).in1 - a.begin();
  };
  for (std::string name : names) {
    std::ranges::replace(name, ':', '_');
    const std::vector<std::filesystem::path> found = assets.find_named(name + ".mat");
    if (!found.empty()) return std::ranges::max(found, {}, shared_length);
  }
  return std::nullopt;
}

std::shared_ptr<const ModelAsset> load_model_asset(const std::filesystem::path& path,
                                                   const AssetReference& reference,
                                                   Omissions& omissions) {
  const std::string name = path.filename().string();
  if (extension_of(path) != ".fbx" && extension_of(path) != ".obj") {
    omissions.not_drawn(reference.place, "models that are not FBX or OBJ", name);
    return nullptr;
  }
  return cached(
      path.string(), [&] { return ModelAsset(path, reference.place); },
      [&](const ModelAsset& /*made*/) -> size_t { return std::filesystem::file_size(path); });
}

}  // namespace undula::unity
