#pragma once

#include "scene/assembly/materials.h"
#include "scene/assembly/mesh_store.h"

namespace undula {

/// Copies included, and counted again for each camera that draws them.
inline constexpr uint64_t max_objects = 2'000'000;
inline constexpr uint64_t max_scene_triangles = 500'000'000;

/// One of the scene's objects, with what it is drawn with: one submesh of one copy.
struct Part {
  uint32_t object = 0;
  uint32_t material = 0;           ///< The index of an instance.
  uint32_t owner_node = no_index;  ///< The object's own, which static batching leaves behind.
  uint32_t layer = 0;
};

/// The label is for people.
Part add_part(BuiltScene& scene, const Object& object, uint32_t material, std::string label);

/// In the object's own space. It must have a mesh.
Box bounds_of(const ObjectDescription& object, const BuiltScene& scene, MeshStore& meshes);

/// In file order. `nodes` has one for each of the objects.
std::vector<Part> make_parts(BuiltScene& scene, std::span<const ObjectDescription> objects,
                             std::span<const uint32_t> nodes, Materials& materials,
                             MeshStore& meshes);

/// Tells the objects of the parts that make_parts() gave which node hides them, and their ids.
void name_owners(BuiltScene& scene, std::span<const ObjectDescription> objects,
                 std::span<const uint32_t> nodes, std::span<const Part> parts, bool has_ids);

}  // namespace undula
