#include "scene/build/objects.h"

#include "assets/meshes.h"
#include "scene/build/nodes.h"

namespace undula {
namespace {

struct SharedMesh {
  MeshData data;
  uint32_t first_submesh = 0;  ///< Among the scene's meshes.
  uint64_t wanted_slots = 0;
};

uint64_t slots_read_by(const BuiltScene& scene, uint32_t material) {
  uint64_t slots = 0;
  for (const MaterialPass& pass : scene.materials[material].passes.of(std::span(scene.passes))) {
    if (pass.role == PassRole::Grab) continue;
    for (const Port& port :
         scene.pipelines[pass.pipeline].vertex.inputs.of(std::span(scene.ports))) {
      slots |= uint64_t{1} << port.slot;
    }
  }
  return slots;
}

uint64_t count_copies(const ObjectDescription& object) {
  uint64_t copies = 1;
  for (const int count : object.repeat_count) {
    if (count < 1) fail(object.place, "each 'repeat' count must be at least 1");
    copies = std::min(copies * count, max_objects + 1);
  }
  return copies;
}

void add_copies(BuiltScene& scene, const ObjectDescription& object,
                std::span<const Object> submeshes) {
  const auto [across, up, deep] = object.repeat_count;
  for (int copy = 0; copy < across * up * deep; ++copy) {
    const std::array place = {copy % across, copy / across % up, copy / across / up};
    for (Object each : submeshes) {
      each.offset = {static_cast<float>(place[0]) * object.repeat_step.x,
                     static_cast<float>(place[1]) * object.repeat_step.y,
                     static_cast<float>(place[2]) * object.repeat_step.z};
      scene.objects.push_back(each);
    }
  }
}

void store_mesh(BuiltScene& scene, SharedMesh& mesh, ClusterLimits limits) {
  const bool reads_tangents =
      (mesh.wanted_slots >> attribute_slot(Attribute::Tangent, 0) & 15) != 0;
  if (reads_tangents && mesh.data.tangents.empty()) add_tangents(mesh.data);
  for (size_t submesh = 0; submesh < mesh.data.submeshes.size(); ++submesh) {
    scene.meshes[mesh.first_submesh + submesh] = append_clusters(
        mesh.data, submesh, mesh.wanted_slots, limits, scene.clusters, scene.mesh_words);
  }
  mesh.data = {};
}

}  // namespace

void add_objects(BuiltScene& scene, std::span<const ObjectDescription> objects,
                 std::span<const uint32_t> nodes, MaterialBuilder& materials,
                 ClusterLimits limits) {
  std::deque<SharedMesh> meshes;
  std::map<std::string, SharedMesh*> by_key;
  uint64_t triangles = 0;
  for (size_t index = 0; index < objects.size(); ++index) {
    const ObjectDescription& object = objects[index];
    if (!object.mesh) continue;
    const uint64_t copies = count_copies(object);
    SharedMesh*& mesh = by_key[mesh_key(*object.mesh)];
    if (mesh == nullptr) {
      mesh = &meshes.emplace_back(SharedMesh{make_mesh(*object.mesh, object.place),
                                             static_cast<uint32_t>(scene.meshes.size())});
      scene.meshes.resize(scene.meshes.size() + mesh->data.submeshes.size());
    }
    const size_t submesh_count = mesh->data.submeshes.size();
    if (object.materials.size() != 1 && object.materials.size() != submesh_count) {
      fail(object.place, "give one material, or one for each of the mesh's ", submesh_count,
           " submeshes");
    }

    std::vector<Object> submeshes;
    for (uint32_t submesh = 0; submesh < submesh_count; ++submesh) {
      const uint32_t material =
          submesh < object.materials.size()
              ? materials.material_for(object, path_of("object", object.name, index),
                                       object.materials[submesh])
              : submeshes[0].material;
      mesh->wanted_slots |= slots_read_by(scene, material);
      submeshes.push_back({nodes[index], mesh->first_submesh + submesh, material,
                           object.shadow == ShadowCasting::Off ? 0U : 1U});
      triangles += copies * (mesh->data.submeshes[submesh].size() / 3);
    }
    if (scene.objects.size() + copies * submesh_count > max_objects ||
        triangles > max_scene_triangles) {
      fail(object.place, "the scene passes the limit of ", max_objects, " objects or ",
           max_scene_triangles, " triangles");
    }
    add_copies(scene, object, submeshes);
    scene.object_labels.resize(scene.objects.size(), path_of("object", object.name, index));
  }
  for (SharedMesh& mesh : meshes) store_mesh(scene, mesh, limits);
}

}  // namespace undula
