// Meshes and textures, from files or from memory.
#pragma once

#include <memory>
#include <variant>

#include "undula/image.h"
#include "undula/vectors.h"

namespace undula {

/// In Unity's space: left-handed, Y up, with clockwise front faces. Each attribute has a value for
/// every position, or none at all. Missing normals and tangents are worked out.
struct MeshData {
  std::vector<Vec3> positions;
  std::vector<Vec3> normals;
  std::vector<Vec4> tangents;
  std::vector<Vec4> colors;
  std::array<std::vector<Vec2>, 4> uvs;
  std::vector<std::vector<uint32_t>> submeshes;  ///< Three indices for each triangle.
};

struct MeshFile {
  std::filesystem::path path;
};

/// One of Unity's: "quad", "plane", "cube", "sphere", "cylinder" or "capsule".
struct Primitive {
  std::string name;
};

/// Lies in XZ around the origin and faces +Y.
struct Grid {
  Vec2 size = {1, 1};
  std::array<int, 2> segments = {1, 1};
};

/// Follows a smooth curve through the points. u goes around it, and v from its start to its end.
struct Tube {
  std::vector<Vec3> points;
  float radius = 0.05F;
  std::array<int, 2> segments = {12, 64};  ///< Around, along.
};

using MeshSource = std::variant<Primitive, Grid, Tube, MeshFile, std::shared_ptr<const MeshData>>;

enum class Wrap { Repeat, Clamp, Mirror };
enum class Filter { Point, Bilinear, Trilinear };

/// With neither a file nor an image, the property's default texture.
struct TextureDescription {
  std::filesystem::path file;
  std::shared_ptr<const Image> image;
  Wrap wrap = Wrap::Repeat;
  Filter filter = Filter::Bilinear;
  bool mipmaps = true;
  bool srgb = true;  ///< Whether to decode it in linear colour space.
  Vec2 tiling = {1, 1};
  Vec2 offset;
};

}  // namespace undula
