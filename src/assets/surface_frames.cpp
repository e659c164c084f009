// Normals and tangents for meshes that come without.
#include <algorithm>
#include <map>
#include <span>

#include "assets/meshes.h"
#include "assets/vectors.h"

namespace undula {
namespace {

using Bits = std::array<uint32_t, 3>;

Bits bits_of(Float3 v) { return std::bit_cast<Bits>(v + Float3{}); }

void for_each_triangle(MeshData& mesh, auto visit) {
  for (auto& indices : mesh.submeshes) {
    for (size_t at = 0; at < indices.size(); at += 3)
      visit(std::span<uint32_t, 3>(&indices[at], 3));
  }
}

/// Its length is twice the area.
Float3 face_normal(const MeshData& mesh, std::span<const uint32_t, 3> corners) {
  const Float3 a = to_core(mesh.positions[corners[0]]);
  return cross(to_core(mesh.positions[corners[1]]) - a, to_core(mesh.positions[corners[2]]) - a);
}

uint32_t duplicate_vertex(MeshData& mesh, uint32_t vertex) {
  const auto duplicate = [vertex](auto& values) {
    if (!values.empty()) values.push_back(values[vertex]);
  };
  duplicate(mesh.positions);
  duplicate(mesh.normals);
  duplicate(mesh.tangents);
  duplicate(mesh.colors);
  for (auto& uvs : mesh.uvs) duplicate(uvs);
  return static_cast<uint32_t>(mesh.positions.size() - 1);
}

}  // namespace

void add_normals(MeshData& mesh) {
  constexpr size_t most_faces = 256;  // At one point. More would take quadratic time.
  std::map<Bits, std::vector<Float3>> faces_at;
  std::vector<std::vector<Float3>*> faces_of;
  for (const Vec3 position : mesh.positions)
    faces_of.push_back(&faces_at[bits_of(to_core(position))]);
  for_each_triangle(mesh, [&](std::span<uint32_t, 3> corners) {
    for (const uint32_t corner : corners) {
      if (faces_of[corner]->size() < most_faces)
        faces_of[corner]->push_back(face_normal(mesh, corners));
    }
  });

  mesh.normals.resize(mesh.positions.size());
  std::vector<bool> has_normal(mesh.positions.size());
  std::map<std::pair<uint32_t, Bits>, uint32_t> splits;
  for_each_triangle(mesh, [&](std::span<uint32_t, 3> corners) {
    const Float3 own = normalize(face_normal(mesh, corners));
    for (uint32_t& corner : corners) {
      Float3 sum;
      for (const Float3 face : *faces_of[corner])
        sum = dot(own, normalize(face)) > 0.5F ? sum + face : sum;
      const Float3 normal = sum == Float3{} ? own : normalize(sum);
      if (has_normal[corner] && to_core(mesh.normals[corner]) != normal) {
        const auto [split, is_new] = splits.try_emplace({corner, bits_of(normal)});
        if (is_new) split->second = duplicate_vertex(mesh, corner);
        corner = split->second;
      } else {
        has_normal[corner] = true;
      }
      mesh.normals[corner] = to_api(normal);
    }
  });
}

void add_tangents(MeshData& mesh) {
  std::vector<Float3> along_u(mesh.positions.size()), along_v(mesh.positions.size());
  for_each_triangle(mesh, [&](std::span<uint32_t, 3> corners) {
    if (mesh.uvs[0].empty()) return;
    const auto edge = [&](size_t end) {
      const Vec2 from = mesh.uvs[0][corners[0]], to = mesh.uvs[0][corners[end]];
      return std::tuple(to_core(mesh.positions[corners[end]]) - to_core(mesh.positions[corners[0]]),
                        to.x - from.x, to.y - from.y);
    };
    const auto [first, u1, v1] = edge(1);
    const auto [second, u2, v2] = edge(2);
    const float weight = length(face_normal(mesh, corners)) * (u1 * v2 < u2 * v1 ? -1.F : 1.F);
    for (const uint32_t corner : corners) {
      along_u[corner] = along_u[corner] + normalize(first * v2 - second * v1) * weight;
      along_v[corner] = along_v[corner] + normalize(second * u1 - first * u2) * weight;
    }
  });
  mesh.tangents.clear();
  for (size_t vertex = 0; vertex < along_u.size(); ++vertex) {
    const Float3 normal = normalize(to_core(mesh.normals[vertex]));
    Float3 tangent = normalize(along_u[vertex] - normal * dot(normal, along_u[vertex]));
    if (tangent == Float3{}) tangent = look_rotation(-normal).x_axis();
    const float sign = dot(cross(normal, tangent), along_v[vertex]) > 0 ? 1 : -1;
    mesh.tangents.push_back(to_api(with_w(tangent, sign)));
  }
}

}  // namespace undula
