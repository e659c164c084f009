#pragma once

#include "assets/clusters.h"
#include "scene/build/materials.h"

namespace undula {

/// Copies included.
inline constexpr uint64_t max_objects = 2'000'000;
inline constexpr uint64_t max_scene_triangles = 500'000'000;

/// Adds an Object for each submesh of each copy, in file order, and the meshes that they use.
void add_objects(BuiltScene& scene, std::span<const ObjectDescription> objects,
                 std::span<const uint32_t> nodes, MaterialBuilder& materials, ClusterLimits limits);

}  // namespace undula
