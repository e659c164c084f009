#pragma once

#include <span>

#include "core/math/vector.h"
#include "undula/assets.h"

namespace undula {

/// In one mesh.
inline constexpr size_t max_triangles = 50'000'000;
inline constexpr size_t max_polygon_corners = 1024;

/// Calls `visit` with the meshes' positions, then with their normals, and so on.
void for_each_attribute(auto visit, auto&... meshes) {
  visit(meshes.positions...);
  visit(meshes.normals...);
  visit(meshes.tangents...);
  visit(meshes.colors...);
  for (size_t set = 0; set < std::tuple_size_v<decltype(MeshData::uvs)>; ++set) {
    visit(meshes.uvs[set]...);
    visit(meshes.uvs_zw[set]...);
  }
}

/// Fails unless the attributes and indices agree, and there are triangles.
void require_valid(const MeshData& mesh, const Place& place);

/// Of a triangle, a line or a point.
inline size_t corner_count(const MeshData& mesh) { return 3 - static_cast<size_t>(mesh.topology); }
inline bool has_triangles(const MeshData& mesh) {
  return mesh.topology == MeshData::Topology::Triangles;
}

/// Lines and points count too.
size_t triangle_count(const MeshData& mesh);
size_t memory_size(const MeshData& mesh);

/// Of the positions that are finite.
Box bounds_of(const MeshData& mesh);

/// Equal for sources of the same mesh.
std::string mesh_key(const MeshSource& source);

/// A valid mesh, with normals.
MeshData make_mesh(const MeshSource& source, const Place& asked_at);

MeshData make_primitive(std::string_view name, const Place& asked_at);
MeshData make_grid(const Grid& grid, const Place& asked_at);
MeshData make_tube(const Tube& tube, const Place& asked_at);

/// Moves positions, normals and tangents, and keeps the front faces in front under a mirroring.
void transform(MeshData& mesh, const Mat4& matrix);

/// Adds triangles that cover a flat polygon, convex or not, with its winding. `corners` is used up.
void triangulate(std::span<const Vec3> positions, std::span<uint32_t> corners,
                 std::vector<uint32_t>& indices);

/// Two indices for each step from one of the corners to the next.
std::vector<uint32_t> lines_along(std::span<const uint32_t> corners);

/// Its length is twice the triangle's area.
Float3 face_normal(const MeshData& mesh, std::span<const uint32_t, 3> corners);

/// Makes one vertex of those that are alike, and of one family if families are given. Drops those
/// that no triangle uses. Gives the old index of each that is left.
std::vector<uint32_t> weld(MeshData& mesh, std::span<const uint32_t> families = {});

/// Smooths across edges flatter than the angle, splitting vertices at the others.
void add_normals(MeshData& mesh, float smoothing_angle = 60);

/// Along increasing u; w is the sign of the binormal. It splits vertices where the uvs are
/// mirrored. The mesh must have triangles and normals.
void add_tangents(MeshData& mesh);

}  // namespace undula
