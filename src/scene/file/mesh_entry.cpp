#include "scene/file/mesh_entry.h"

#include "support/files.h"

namespace undula {

MeshSource read_mesh(const Entry& entry, const std::filesystem::path& folder) {
  if (entry.kind == Entry::Kind::Text) {
    const std::filesystem::path path = resolve_path(folder, entry.text);
    return path.has_extension() ? MeshSource(MeshFile{path}) : Primitive{entry.text};
  }
  TableReader table(entry);
  std::string name;
  read(table.require("primitive"), name);
  MeshSource mesh = Primitive{name};
  if (name == "grid") {
    Grid& grid = mesh.emplace<Grid>();
    table.get("size", grid.size);
    table.get("segments", grid.segments);
  } else if (name == "tube") {
    Tube& tube = mesh.emplace<Tube>();
    read(table.require("points"), tube.points);
    table.get("radius", tube.radius);
    table.get("segments", tube.segments);
  }
  table.finish();
  return mesh;
}

}  // namespace undula
