#pragma once

#include "undula/assets.h"

namespace undula {

/// In one mesh.
inline constexpr size_t max_triangles = 50'000'000;

/// Equal for sources of the same mesh.
std::string mesh_key(const MeshSource& source);

/// A valid mesh, with normals.
MeshData make_mesh(const MeshSource& source, const Place& asked_at);

MeshData make_primitive(std::string_view name, const Place& asked_at);
MeshData make_grid(const Grid& grid, const Place& asked_at);
MeshData make_tube(const Tube& tube, const Place& asked_at);

/// Mirrored in X, as Unity imports it, with a submesh for each material name.
MeshData parse_obj(std::string_view text, const std::string& file);

/// Adds triangles that cover a flat polygon, convex or not, with its winding.
void triangulate(const std::vector<Vec3>& positions, std::vector<uint32_t> corners,
                 std::vector<uint32_t>& indices);

/// Smooths across edges flatter than 60 degrees, as Unity does, splitting vertices at the others.
void add_normals(MeshData& mesh);

/// Along increasing u; w is the sign of the binormal.
void add_tangents(MeshData& mesh);

}  // namespace undula
