#include "assets/meshes.h"

#include <algorithm>

#include "support/error.h"
#include "support/files.h"

namespace undula {
namespace {

struct MeshMaker {
  const Place& place;

  MeshData operator()(const Primitive& primitive) const {
    return make_primitive(primitive.name, place);
  }
  MeshData operator()(const Grid& grid) const { return make_grid(grid, place); }
  MeshData operator()(const Tube& tube) const { return make_tube(tube, place); }
  MeshData operator()(const std::shared_ptr<const MeshData>& data) const {
    return data ? *data : MeshData();
  }

  MeshData operator()(const MeshFile& file) const {
    if (extension_of(file.path) != ".obj")
      fail(place, "'", file.path.string(), "' is not an OBJ mesh");
    return parse_obj(read_text_file(file.path, place), file.path.string());
  }
};

struct MeshKey {
  std::string operator()(const Primitive& primitive) const { return "primitive " + primitive.name; }
  std::string operator()(const MeshFile& file) const {
    return "file " + file.path.lexically_normal().string();
  }
  std::string operator()(const Grid& grid) const {
    return concat("grid ", grid.size.x, " ", grid.size.y, " ", grid.segments[0], " ",
                  grid.segments[1]);
  }
  std::string operator()(const Tube& tube) const {
    std::string key = concat("tube ", tube.radius, " ", tube.segments[0], " ", tube.segments[1]);
    for (const Vec3 point : tube.points) key += concat(" ", point.x, " ", point.y, " ", point.z);
    return key;
  }
  std::string operator()(const std::shared_ptr<const MeshData>& data) const {
    return concat("data ", reinterpret_cast<uintptr_t>(data.get()));
  }
};

void require_valid(const MeshData& mesh, const Place& place) {
  const auto require_complete = [&](const auto& values, std::string_view name) {
    if (!values.empty() && values.size() != mesh.positions.size()) {
      fail(place, "the mesh has ", mesh.positions.size(), " positions but ", values.size(), " ",
           name);
    }
  };
  require_complete(mesh.normals, "normals");
  require_complete(mesh.tangents, "tangents");
  require_complete(mesh.colors, "colours");
  for (const auto& uvs : mesh.uvs) require_complete(uvs, "uvs");

  size_t triangles = 0;
  for (const auto& indices : mesh.submeshes) {
    if (indices.size() % 3 != 0)
      fail(place, "a submesh has ", indices.size(), " indices, which is no multiple of 3");
    if (!indices.empty() && std::ranges::max(indices) >= mesh.positions.size()) {
      fail(place, "the mesh has the index ", std::ranges::max(indices), " but ",
           mesh.positions.size(), " positions");
    }
    triangles += indices.size() / 3;
  }
  if (triangles == 0 || triangles > max_triangles)
    fail(place, "a mesh needs from 1 to ", max_triangles, " triangles");
}

}  // namespace

std::string mesh_key(const MeshSource& source) { return std::visit(MeshKey(), source); }

MeshData make_mesh(const MeshSource& source, const Place& asked_at) {
  MeshData mesh = std::visit(MeshMaker{asked_at}, source);
  require_valid(mesh, asked_at);
  if (mesh.normals.empty()) add_normals(mesh);
  return mesh;
}

}  // namespace undula
