// How a change is made, and the changes to objects and materials.
#include "scene/live/live_scene.h"

#include <utility>

#include "formats/meshes/meshes.h"
#include "formats/meshes/moving_mesh.h"
#include "scene/assembly/nodes.h"

namespace undula {
namespace {

constexpr std::string_view material_prefix = "material.";

size_t bytes_of(const BuiltScene& scene) {
  size_t bytes = 0;
#define UNDULA_ADD(Element, name, ...) bytes += scene.name.size() * sizeof(Element);
  UNDULA_SCENE_ARRAYS(UNDULA_ADD)
#undef UNDULA_ADD
  return bytes;
}

/// What an object has from its index, it keeps when earlier ones are removed.
void pin_index(ObjectDescription& object, size_t index) {
  if (object.name.empty()) object.name = concat(index);
  if (object.id == 0) object.id = static_cast<int>(index + 1);
}

std::string path_of(const ObjectDescription& object) { return "object." + object.name; }

}  // namespace

LiveScene::LiveScene(SceneDescription description)
    : description_(std::make_unique<SceneDescription>(std::move(description))),
      assembly_(std::make_unique<Assembly>(*description_, BuildOptions{.is_editable = true})) {
  for (ObjectDescription& object : description_->objects) pin_index(object, objects_ever_++);
  description_->pipeline = assembly_->library->pipeline;  // A later material must not change it.
  take_stock();
}

// ---- Making a change ----

// The description has been changed already. `in_place` gives false if it cannot do the same to the
// arrays, which it may then leave in any state but for the values that have names.
void LiveScene::change(const std::function<bool()>& in_place, const std::function<void()>& undo) {
  ++built()->layout_revision;
  const auto restore_values = [this] { std::exchange(renewed_values_, {}).restore(*built()); };
  try {
    const bool is_done = in_place();
    restore_values();
    if (!is_done || is_wasteful()) reassemble();
  } catch (...) {
    restore_values();
    undo();
    reassemble();
    throw;
  }
}

void LiveScene::reassemble() {
  auto description = std::make_unique<SceneDescription>(*description_);
  std::erase_if(description->objects, [&](const ObjectDescription& object) {
    const size_t index = &object - description->objects.data();
    return index < placed_.size() && placed_[index].is_removed;
  });
  auto assembly =
      std::make_unique<Assembly>(*description, BuildOptions{.is_editable = true}, assembly_.get());

  SetValues values;
  values.note(*built(), "");
  values.note_matrices(*built());
  values.restore(*assembly->built);
  assembly->built->warnings = built()->warnings;
  assembly->built->inputs = built()->inputs;
  assembly_ = std::move(assembly);
  description_ = std::move(description);
  take_stock();
}

void LiveScene::take_stock() {
  object_of_node_.assign(built()->nodes.size(), no_index);
  for (uint32_t object = 0; const uint32_t node : assembly_->nodes)
    object_of_node_[node] = object++;
  placed_.assign(description_->objects.size(), {});
  for (uint32_t index = 0; const Part& part : assembly_->parts) {
    Range& parts = placed_[object_of_node_[part.owner_node]].parts;
    if (parts.count++ == 0) parts.first = index;
    ++index;
  }
  removed_count_ = 0;
  assembled_bytes_ = bytes_of(*built());
}

// Assembling costs in proportion to the scene, so these shares spread it thinly over the changes.
bool LiveScene::is_wasteful() const {
  constexpr size_t harmless_count = 4096, harmless_bytes = 4 << 20;
  return 2 * removed_count_ > built()->nodes.size() + built()->objects.size() + harmless_count ||
         bytes_of(*built()) > 2 * assembled_bytes_ + harmless_bytes;
}

// Has every camera draw these parts with the meshes and materials that they have now.
bool LiveScene::draw_anew(std::span<const Part> parts) {
  Assembly& assembly = *assembly_;
  const uint32_t reflection = assembly.engine_textures->reflection();
  std::vector<Drawable> drawables;
  for (size_t index = 0; index < assembly.pictures.size(); ++index) {
    const FramePicture& picture = assembly.pictures[index];
    if (assembly.tasks[picture.task].is_blit()) continue;
    const auto addition = plan_addition(picture, assembly.tasks, parts, *assembly.materials,
                                        *assembly.pipeline, *assembly.library);
    const auto linked = addition ? assembly.linker->link_addition(index, *addition) : std::nullopt;
    if (!linked) return false;
    append(drawables, *linked);
  }
  assembly.meshes.finish(drawables);
  assembly.textures.load();
  assembly.linker->list_drawables();
  return assembly.engine_textures->reflection() == reflection;
}

// ---- Objects ----

uint32_t LiveScene::object_at(std::string_view path) const {
  constexpr std::string_view prefix = "object.";
  if (!path.starts_with(prefix))
    fail(Place(), "'", path, "' is no object's path, as 'object.NAME' is");
  return object_of_node_[object_node(*built(), std::string(path.substr(prefix.size())), {})];
}

std::span<Part> LiveScene::parts_of(uint32_t object) const {
  return placed_[object].parts.of(std::span(assembly_->parts));
}

std::string LiveScene::add(ObjectDescription object) {
  if (object.is_static) fail(object.place, "an object that is added later cannot be static");
  pin_index(object, objects_ever_);
  std::string path = path_of(object);
  if (built()->named_nodes.contains(path))
    fail(object.place, "there is already a '", path, "'; give this one another name");

  const size_t count = description_->objects.size();
  description_->objects.push_back(std::move(object));
  change([&] { return place_last_object(); }, [&] { description_->objects.resize(count); });
  ++objects_ever_;
  return path;
}

bool LiveScene::place_last_object() {
  Assembly& assembly = *assembly_;
  BuiltScene& scene = *built();
  const auto object = std::span(description_->objects).last(1);
  // Each sorting order has a range of queues, so a new one moves the others'.
  if (std::ranges::find(description_->objects, object[0].sorting_order,
                        &ObjectDescription::sorting_order) == description_->objects.end() - 1)
    return false;
  const std::vector<uint32_t> nodes = add_object_nodes(scene, object);
  const std::vector<Part> parts =
      make_parts(scene, object, nodes, *assembly.materials, assembly.meshes);

  const uint32_t node = nodes[0], parent = scene.nodes[node].parent;
  name_owners(scene, object, nodes, parts, description_->draws_ids_and_normals);
  for (RenderTask& task : assembly.tasks) {
    if (task.is_blit()) continue;
    task.shows_node.resize(scene.nodes.size());
    task.shows_node[node] = parent != no_index ? task.shows_node[parent] : task.shows_unnamed;
  }
  object_of_node_.resize(scene.nodes.size(), no_index);
  object_of_node_[node] = push(assembly.nodes, node);
  placed_.push_back({append(assembly.parts, parts)});
  return scene.objects.size() <= max_objects && draw_anew(parts);
}

void LiveScene::remove(std::string_view path) {
  const std::vector<Node>& nodes = built()->nodes;
  // Children come after their parents, so this stays sorted.
  std::vector<uint32_t> family = {assembly_->nodes[object_at(path)]};
  for (uint32_t node = family[0] + 1; node < nodes.size(); ++node) {
    const uint32_t parent = nodes[node].parent;
    if (parent != no_index && std::ranges::binary_search(family, parent)) family.push_back(node);
  }
  for (const uint32_t node : family) require_unneeded(node);

  const auto take_out = [&] {
    for (const uint32_t node : family) {
      const uint32_t object = object_of_node_[node];
      const std::span<const Part> parts = parts_of(object);
      if (!parts.empty())
        assembly_->linker->unlink({parts.front().object, static_cast<uint32_t>(parts.size())});
      forget_names(path_of(description_->objects[object]));
      built()->nodes[node].parent = no_index;
      removed_count_ += 1 + parts.size();
      placed_[object] = {.is_removed = true};
      description_->objects[object] = {};
    }
    assembly_->linker->list_drawables();
    return true;
  };
  change(take_out, [] {});
}

void LiveScene::require_unneeded(uint32_t node) const {
  if (object_of_node_[node] == no_index) {
    const uint32_t parent = object_of_node_[built()->nodes[node].parent];
    fail(Place(), "cannot remove '", path_of(description_->objects[parent]),
         "': a camera, a light or a mirror depends on it; hide it instead");
  }
  const ObjectDescription& object = description_->objects[object_of_node_[node]];
  for (const auto& [name, target] : description_->targets) {
    if (std::ranges::count(target.hidden, object.name) > 0 ||
        (target.objects && std::ranges::count(*target.objects, object.name) > 0)) {
      fail(Place(), "cannot remove '", path_of(object), "': the target '", name,
           "' names it; hide it instead");
    }
  }
}

void LiveScene::forget_names(const std::string& path) {
  BuiltScene& scene = *built();
  scene.named_nodes.erase(path);
  own_assets_.erase(path);
  for (const char* part : {".position", ".rotation", ".look_at", ".scale", ".visible"})
    scene.handles.erase(path + part);
  const auto erase_properties = [&](auto& map) {
    const auto [first, end] = starting_with(map, path + ".properties.");
    map.erase(first, end);
  };
  erase_properties(scene.handles);
  erase_properties(own_assets_);
}

void LiveScene::set_mesh(std::string_view path, MeshData mesh) {
  const uint32_t index = object_at(path);
  ObjectDescription& object = description_->objects[index];
  if (!object.mesh) fail(Place(), "'", path, "' is only a parent, with no mesh to replace");
  require_valid(mesh, {});
  complete_moving_mesh(mesh);

  MeshStore& meshes = assembly_->meshes;
  const MeshStore::Entry& old = meshes.load(*object.mesh, object.place);
  const auto reads_bounds = [&](const Part& part) {
    return assembly_->materials->instances()[part.material].reads_bounds;
  };
  // A static object's vertices are in the world, and a mirror's plane comes from its mesh.
  const bool fits_in_place =
      mesh.submeshes.size() == old.data.submeshes.size() && !object.is_static &&
      std::ranges::none_of(parts_of(index), reads_bounds) &&
      std::ranges::none_of(description_->targets,
                           [&](const auto& each) { return each.second.mirror == object.name; });
  if (const auto found = own_assets_.find(path); found != own_assets_.end() && fits_in_place) {
    const auto own = std::static_pointer_cast<MeshData>(found->second);
    *own = std::move(mesh);
    const auto cut_again = [&] {
      meshes.reload(own);
      meshes.finish({});
      return true;
    };
    return change(cut_again, [] {});
  }

  // Other objects may share the mesh that it has had so far.
  const auto own = std::make_shared<MeshData>(std::move(mesh));
  const MeshSource earlier = *std::exchange(object.mesh, own);
  const auto replace = [&] {
    if (!fits_in_place) return false;
    const uint32_t first = meshes.load(own, object.place).first_submesh;
    for (const Part& part : parts_of(index))
      built()->objects[part.object].mesh += first - old.first_submesh;
    return draw_anew(parts_of(index));
  };
  change(replace, [&] { object.mesh = earlier; });
  own_assets_[std::string(path)] = own;
}

// ---- Materials ----

std::string LiveScene::material_at(std::string_view path) const {
  if (!path.starts_with(material_prefix))
    fail(Place(), "'", path, "' is no material's path, as 'material.NAME' is");
  const std::string_view name = path.substr(material_prefix.size());
  if (!description_->materials.contains(name)) {
    fail(Place(), "there is no material '", name, "'",
         suggestion(name, keys_of(description_->materials)));
  }
  return std::string(name);
}

void LiveScene::add_material(const std::string& name, MaterialDescription material) {
  const Place place = material.place;
  if (!description_->materials.try_emplace(name, std::move(material)).second)
    fail(place, "there is already a material '", name, "'; give this one another name");
  const auto load = [&] {
    assembly_->materials->reload(name);
    return true;
  };
  change(load, [&] { description_->materials.erase(name); });
}

void LiveScene::set_keyword(std::string_view path, const std::string& keyword, bool is_on) {
  const std::string name = material_at(path);
  auto& overrides = description_->materials[name].keyword_overrides;
  const auto earlier = overrides;
  overrides[keyword] = is_on;
  if (overrides != earlier)
    change([&] { return renew_material(name); }, [&] { overrides = earlier; });
}

bool LiveScene::renew_material(const std::string& name) {
  if ((description_->skybox && description_->skybox->material == name) ||
      std::ranges::count(description_->blits, name, &BlitDescription::material) > 0)
    return false;
  const std::string path = concat(material_prefix, name);
  renewed_values_.note(*built(), path + ".");
  assembly_->materials->reload(name);

  const std::deque<MaterialInstance>& instances = assembly_->materials->instances();
  std::vector<Part*> parts;
  for (Part& part : assembly_->parts) {
    if (instances[part.material].label == path &&
        !placed_[object_of_node_[part.owner_node]].is_removed)
      parts.push_back(&part);
  }
  return renew_parts(parts);
}

// Gives each part a new instance of its material. The copies of an object share theirs.
bool LiveScene::renew_parts(const std::vector<Part*>& parts) {
  Materials& materials = *assembly_->materials;
  std::map<std::pair<uint32_t, uint32_t>, uint32_t> instances;  // By object and old instance.
  std::vector<Part> renewed;
  uint32_t noted_object = no_index;
  for (Part* const part : parts) {
    const uint32_t index = object_of_node_[part->owner_node];
    const auto [instance, is_new] = instances.try_emplace({index, part->material});
    if (is_new) {
      const ObjectDescription& object = description_->objects[index];
      if (std::exchange(noted_object, index) != index)
        renewed_values_.note(*built(), path_of(object) + ".properties.");
      const std::string& label = materials.instances()[part->material].label;
      instance->second =
          materials.for_object(object, path_of(object), label.substr(material_prefix.size()),
                               bounds_of(object, *built(), assembly_->meshes));
    }
    part->material = instance->second;
    renewed.push_back(*part);
  }
  return draw_anew(renewed);
}

}  // namespace undula
