#include "scene/assembly/objects.h"

#include "formats/meshes/meshes.h"
#include "formats/vectors.h"
#include "scene/assembly/nodes.h"
#include "scene/assembly/static_batch.h"

namespace undula {
namespace {

uint64_t count_copies(const ObjectDescription& object) {
  uint64_t copies = 1;
  for (const int count : object.repeat_count) {
    if (count < 1) fail(object.place, "each 'repeat' count must be at least 1");
    copies = std::min(copies * count, max_objects + 1);
  }
  return copies;
}

/// Before anything is copied, so that a scene past the limits is refused at once.
void require_within_limits(std::span<const ObjectDescription> objects, MeshStore& meshes) {
  uint64_t parts = 0, triangles = 0, static_triangles = 0;
  for (const ObjectDescription& object : objects) {
    if (!object.mesh) continue;
    const uint64_t copies = count_copies(object);
    const MeshData& mesh = meshes.load(*object.mesh, object.place).data;
    parts += copies * std::max(mesh.submeshes.size(), object.materials.size());
    triangles += copies * triangle_count(mesh);
    if (object.is_static) static_triangles += copies * triangle_count(mesh);
    if (parts > max_objects)
      fail(object.place, "the scene passes the limit of ", max_objects,
           " objects, with copies and submeshes");
    if (triangles > max_scene_triangles)
      fail(object.place, "the scene passes the limit of ", max_scene_triangles, " triangles");
    if (static_triangles > max_static_triangles)
      fail(object.place, "the scene passes the limit of ", max_static_triangles,
           " static triangles");
  }
}

Float3 offset_of(const ObjectDescription& object, int copy) {
  const auto [across, up, deep] = object.repeat_count;
  const std::array place = {copy % across, copy / across % up, copy / across / up};
  return {static_cast<float>(place[0]) * object.repeat_step.x,
          static_cast<float>(place[1]) * object.repeat_step.y,
          static_cast<float>(place[2]) * object.repeat_step.z};
}

}  // namespace

Part add_part(BuiltScene& scene, const Object& object, uint32_t material, std::string label) {
  scene.object_labels.push_back(std::move(label));
  return {push(scene.objects, object), material, object.node};
}

Box bounds_of(const ObjectDescription& object, const BuiltScene& scene, MeshStore& meshes) {
  if (object.bounds) {
    const Float3 center = to_core((*object.bounds)[0]), half = to_core((*object.bounds)[1]) * 0.5F;
    return {center - half, center + half};
  }
  const MeshStore::Entry& mesh = meshes.load(*object.mesh, object.place);
  Box bounds;
  for (size_t submesh = 0; submesh < mesh.data.submeshes.size(); ++submesh)
    bounds.add(scene.meshes[mesh.first_submesh + submesh].bounds);
  return bounds;
}

std::vector<Part> make_parts(BuiltScene& scene, std::span<const ObjectDescription> objects,
                             std::span<const uint32_t> nodes, Materials& materials,
                             MeshStore& meshes) {
  require_within_limits(objects, meshes);
  StaticBatch batch(scene, meshes);
  std::vector<Part> parts;
  for (size_t index = 0; index < objects.size(); ++index) {
    const ObjectDescription& object = objects[index];
    if (!object.mesh) continue;
    const MeshStore::Entry& mesh = meshes.load(*object.mesh, object.place);
    const size_t submeshes = mesh.data.submeshes.size();
    if (object.materials.size() != 1 && object.materials.size() < submeshes) {
      fail(object.place, "give one material, or one for each of the mesh's ", submeshes,
           " submeshes");
    }
    if (object.layer < 0 || object.layer > 31) fail(object.place, "a layer is from 0 to 31");
    const std::string path = path_of("object", object.name, index);
    const Box bounds = bounds_of(object, scene, meshes);
    std::vector<uint32_t> instances;
    for (const std::string& material : object.materials)
      instances.push_back(material.empty() ? no_index
                                           : materials.for_object(object, path, material, bounds));
    if (instances.size() == 1) instances = std::vector(submeshes, instances[0]);
    if (object.is_static) batch.hold_still(nodes[index], object.place);

    const auto copies = static_cast<int>(count_copies(object));
    for (int copy = 0; copy < copies; ++copy) {
      for (size_t slot = 0; slot < instances.size(); ++slot) {
        if (instances[slot] == no_index) continue;
        const auto submesh = static_cast<uint32_t>(std::min(slot, submeshes - 1));
        Object placed = {nodes[index], mesh.first_submesh + submesh, offset_of(object, copy)};
        if (object.is_static && materials.instances()[instances[slot]].allows_batching) {
          batch.add(placed, mesh.data, submesh);
        }
        parts.push_back(add_part(scene, placed, instances[slot],
                                 copies > 1 ? concat(path, ", copy ", copy) : path));
        parts.back().owner_node = nodes[index];
        parts.back().layer = object.layer;
      }
    }
  }
  return parts;
}

void name_owners(BuiltScene& scene, std::span<const ObjectDescription> objects,
                 std::span<const uint32_t> nodes, std::span<const Part> parts, bool has_ids) {
  constexpr int max_id = 1 << 24;  // A float holds no more.
  size_t index = 0;
  for (const Part& part : parts) {
    while (nodes[index] != part.owner_node) ++index;
    Object& object = scene.objects[part.object];
    object.owner = part.owner_node;
    if (!has_ids) continue;
    const int id = objects[index].id;
    if (id < 0 || id > max_id) fail(objects[index].place, "an id is from 1 to ", max_id);
    object.id = static_cast<float>(id != 0 ? id : index + 1);
  }
}

}  // namespace undula
