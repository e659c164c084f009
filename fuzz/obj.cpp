// From an OBJ file to its mesh. The same text also serves as its MTL file.
#include "formats/meshes/meshes.h"
#include "formats/meshes/model.h"
#include "fuzz/target.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  return try_to_parse(data, size, [](std::string_view bytes) {
    undula::Model model = undula::parse_obj(bytes, "fuzz.obj");
    undula::parse_mtl(bytes, "fuzz.mtl", model.materials);
    undula::MeshData mesh = undula::assemble(model, {}, {});
    if (undula::has_triangles(mesh)) undula::add_tangents(mesh);
  });
}
