// What a cube map's levels need beyond a flat texture's.
#include "formats/textures/cube.h"
#include "formats/textures/mip_chain.h"
#include "formats/textures/resample.h"
#include "formats/textures/texel_plane.h"
#include "support/parallel.h"

namespace undula {
namespace {

void for_each_texel(uint32_t size, auto visit) {
  const auto side = static_cast<int32_t>(size);
  for (uint32_t face = 0; face < 6; ++face) {
    for (int32_t index = 0; index < side * side; ++index)
      visit(CubeTexel{face, index % side, index / side});
  }
}

/// Solves Unity's level = 6 r (1.7 - 0.7 r) for the perceptual roughness.
float roughness_of(uint32_t level) {
  const float share = std::min(static_cast<float>(level) / 6, 1.F);
  return (1.7F - scalar::sqrt(1.7F * 1.7F - 4 * 0.7F * share)) / (2 * 0.7F);
}

struct LightSource {
  Float3 direction;
  float solid_angle;
  scalar::Colors color;
};

/// So many texels are blurred side by side, in loops that the compiler turns into vector code.
constexpr int32_t run_length = 8;

/// The light that surfaces with these normals reflect straight back.
std::array<scalar::Colors, run_length> reflect(std::span<const LightSource> sources,
                                               const std::array<Float3, run_length>& normals,
                                               float alpha) {
  using Run = std::array<float, run_length>;
  Run x, y, z, all_weights = {};
  for (int32_t each = 0; each < run_length; ++each) {
    x[each] = normals[each].x;
    y[each] = normals[each].y;
    z[each] = normals[each].z;
  }
  std::array<Run, 4> sums = {};
  for (const LightSource source : sources) {
    for (int32_t each = 0; each < run_length; ++each) {
      const float cosine = dot(Float3{x[each], y[each], z[each]}, source.direction);
      const float spread = (1 + cosine) / 2 * (alpha * alpha - 1) + 1;
      const float weight = cosine * source.solid_angle / (spread * spread);
      // if (cosine > 0) sum += amount, with no branch.
      const Word is_lit = scalar::mask_words(cosine > 0);
      const auto add = [is_lit](float& sum, float amount) {
        sum += scalar::as_floats(scalar::as_words(amount) & is_lit);
      };
      add(all_weights[each], weight);
      add(sums[0][each], source.color[0] * weight);
      add(sums[1][each], source.color[1] * weight);
      add(sums[2][each], source.color[2] * weight);
      add(sums[3][each], source.color[3] * weight);
    }
  }
  std::array<scalar::Colors, run_length> colors;
  for (int32_t each = 0; each < run_length; ++each) {
    const ColorMean light = {{sums[0][each], sums[1][each], sums[2][each], sums[3][each]},
                             all_weights[each]};
    colors[each] = light.mean();
  }
  return colors;
}

}  // namespace

void join_faces(const Texture& cube, uint32_t level, std::span<Word> texels) {
  const uint32_t size = cube.level_width(level);
  const auto side = static_cast<int32_t>(size);
  const auto read = [&](CubeTexel border) {
    const auto [face, x, y] = texel_toward(direction_of(border, size), size);
    return TexelPlane(cube, level, face, texels).read(x, y);
  };
  for (uint32_t face = 0; face < 6; ++face) {
    const TexelPlane plane(cube, level, face, texels);
    for (const int32_t outside : {-1, side}) {
      for (int32_t along = 0; along < side; ++along) {
        plane.write(along, outside, read({face, along, outside}));
        plane.write(outside, along, read({face, outside, along}));
      }
    }
    // Three faces meet at a corner, and each of them must see the same colour there.
    for (int32_t corner = 0; corner < 4; ++corner) {
      const int32_t x = corner % 2 == 0 ? -1 : side, y = corner / 2 == 0 ? -1 : side;
      const int32_t inner_x = std::clamp(x, 0, side - 1), inner_y = std::clamp(y, 0, side - 1);
      ColorMean three;
      three.add(plane.read(inner_x, inner_y), 1);
      three.add(plane.read(x, inner_y), 1);
      three.add(plane.read(inner_x, y), 1);
      plane.write(x, y, three.mean());
    }
  }
}

// Convolves with GGX's lobe, seen head on. The first two levels are about as sharp as their lobes.
// The others have so little detail that they are worked out at a small size, from a smaller one.
void blur_for_roughness(const Texture& cube, std::span<Word> texels) {
  constexpr uint32_t largest_source = 16, largest_result = 32;
  uint32_t source_level = 0;
  while (cube.level_width(source_level) > largest_source && source_level + 1 < cube.levels)
    ++source_level;
  const uint32_t source_size = cube.level_width(source_level);
  std::vector<LightSource> sources;
  if (source_size > largest_source) return;  // It has no mips.
  for_each_texel(source_size, [&](CubeTexel texel) {
    const Float3 direction = direction_of(texel, source_size);
    const float distance = length(direction);
    sources.push_back({direction / distance, 1 / (distance * distance * distance),
                       TexelPlane(cube, source_level, texel.face, texels).read(texel.x, texel.y)});
  });

  for (uint32_t level = 2; level < cube.levels; ++level) {
    const float alpha = roughness_of(level) * roughness_of(level);
    const auto size = static_cast<int32_t>(std::min(cube.level_width(level), largest_result));
    parallel_for(6, [&](size_t face) {
      Picture blurred(size, size, Precision::Float);
      const auto texel_at = [&](int32_t index) {
        index = std::min(index, size * size - 1);
        return CubeTexel{static_cast<uint32_t>(face), index % size, index / size};
      };
      for (int32_t first = 0; first < size * size; first += run_length) {
        std::array<Float3, run_length> normals;
        for (int32_t each = 0; each < run_length; ++each)
          normals[each] = normalize(direction_of(texel_at(first + each), size));
        const auto colors = reflect(sources, normals, alpha);
        for (int32_t each = 0; each < run_length; ++each) {
          const CubeTexel texel = texel_at(first + each);
          *blurred.at<scalar::Colors>(texel.x, size - 1 - texel.y) = colors[each];
        }
      }
      const TexelPlane plane(cube, level, face, texels);
      plane.write_colors(resample(blurred, plane.width, plane.height, {Kernel::Tent}));
    });
    join_faces(cube, level, texels);
  }
}

}  // namespace undula
