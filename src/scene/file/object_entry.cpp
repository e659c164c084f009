#include "scene/file/object_entry.h"

#include "scene/file/material_entry.h"
#include "scene/file/mesh_entry.h"
#include "scene/file/values.h"

namespace undula {
namespace {

void read_scale(const Entry& entry, Vec3& scale) {
  if (entry.kind != Entry::Kind::Number) return read(entry, scale);
  read(entry, scale.x);
  scale.y = scale.z = scale.x;
}

void read_switch(const Entry& entry, float& value) {
  bool is_on = false;
  read(entry, is_on);
  value = is_on ? 1 : 0;
}

/// `{ Sail = "cloth" }`. A name also stands for its namesakes, such as "Sail#2".
void replace_materials(const Entry& table, std::vector<std::string>& materials) {
  const std::vector<std::string> own = materials;
  for (const Entry& replacement : table.children) {
    bool is_found = false;
    for (size_t at = 0; at < own.size(); ++at) {
      if (own[at] != replacement.key && !own[at].starts_with(replacement.key + "#")) continue;
      read(replacement, materials[at]);
      is_found = true;
    }
    if (!is_found) {
      fail(replacement.place, "the object has no material '", replacement.key, "'; choose ",
           alternatives({own.begin(), own.end()}));
    }
  }
}

void read_renderer(const Entry& entry, TableReader& table, const std::filesystem::path& folder,
                   unity::MaterialSources& inherited, ObjectDescription& object) {
  const Entry* const material = table.take("material");
  if (const Entry* mesh =
          material != nullptr && !object.mesh ? &table.require("mesh") : table.take("mesh")) {
    object.mesh = read_mesh(*mesh, folder);
    object.place = mesh->place;
  }
  if (material != nullptr && material->kind == Entry::Kind::List)
    return read(*material, object.materials);
  if (material != nullptr && material->kind != Entry::Kind::Table) {
    object.materials = {""};
    return read(*material, object.materials[0]);
  }
  if (object.mesh && object.materials.empty()) {
    const auto* const model = std::get_if<MeshFile>(&*object.mesh);
    if (model == nullptr && material != nullptr) material->expected("a name, or a list of them");
    if (model == nullptr) table.require("material");
    object.materials = inherit_materials(*model, entry.find("mesh")->place, inherited);
  }
  if (material != nullptr) replace_materials(*material, object.materials);
}

}  // namespace

void read_object(const Entry& entry, const std::filesystem::path& folder, bool is_inherited,
                 unity::MaterialSources& inherited, ObjectDescription& object) {
  TableReader table(entry);
  table.get("name", object.name);
  if (is_inherited) table.take("active");  // It was read with the Unity scene.
  read_renderer(entry, table, folder, inherited, object);
  read_transform(table, object.transform);
  if (const Entry* scale = table.take("scale"))
    read_animated(*scale, object.transform.scale, read_scale);
  table.choose("shadow", object.shadow, {"auto", "deformed", "off"});
  table.get("only_shadow", object.is_only_shadow);
  table.get("layer", object.layer);
  read_layers(table, "rendering_layers", object.rendering_layers);
  table.get("sorting_order", object.sorting_order);
  table.get("receive_shadows", object.receive_shadows);
  if (const Entry* visible = table.take("visible")) {
    object.visible.ease = "step";
    read_animated(*visible, object.visible, read_switch);
  }
  table.get("id", object.id);
  table.get("static", object.is_static);
  if (const Entry* bounds = table.take("bounds")) {
    TableReader box(*bounds);
    auto& [center, size] = object.bounds.emplace();
    read(box.require("center"), center);
    read(box.require("size"), size);
    box.finish();
  }
  if (const Entry* properties = table.take("properties")) {
    for (auto& [name, value] : read_properties(*properties, folder))
      object.properties[name] = std::move(value);
  }
  if (const Entry* repeat = table.take("repeat")) {
    TableReader copies(*repeat);
    read(copies.require("count"), object.repeat_count);
    read(copies.require("step"), object.repeat_step);
    copies.finish();
  }
  table.finish();
}

}  // namespace undula
