#include "assets/mip_chain.h"

#include "math/color.h"
#include "support/error.h"

namespace undula {
namespace {

/// One layer of one level, without its border.
class Plane {
 public:
  Plane(const Texture& texture, uint32_t level, uint32_t layer, std::vector<Word>& texels)
      : width(texture.level_width(level)),
        height(texture.level_height(level)),
        texture_(texture),
        start_(&texels[texture.first_texel + texture.level_starts[level] +
                       layer * texture.layer_size(level)]) {}

  [[nodiscard]] Word* at(uint32_t x, uint32_t y) const {
    return start_ + size_t{y + 1} * (width + 2) + x + 1;
  }
  [[nodiscard]] bool is_srgb() const { return texture_.format == TexelFormat::Srgba8; }
  [[nodiscard]] bool is_float() const { return texture_.format == TexelFormat::RgbaFloat; }

  [[nodiscard]] scalar::Colors read(uint32_t x, uint32_t y) const {
    if (!is_float()) return scalar::unpack_color(*at(x, y), is_srgb());
    scalar::Colors color;
    for (size_t channel = 0; channel < 4; ++channel) {
      color[channel] = scalar::as_floats(at(x, y)[channel * texture_.plane_size()]);
    }
    return color;
  }

  void write(uint32_t x, uint32_t y, const scalar::Colors& color) const {
    if (!is_float()) return scalar::store(at(x, y), scalar::pack_color(color, is_srgb()));
    for (size_t channel = 0; channel < 4; ++channel) {
      scalar::store(at(x, y) + channel * texture_.plane_size(), color[channel]);
    }
  }

  void fill_border() const {
    for (size_t plane = 0; plane < texture_.planes(); ++plane) {
      wrap_border(start_ + plane * texture_.plane_size(), width, height);
    }
  }

  uint32_t width;
  uint32_t height;

 private:
  const Texture& texture_;
  Word* start_;
};

void copy_picture(const Picture& picture, bool linear_space, const Plane& plane) {
  for (uint32_t y = 0; y < plane.height; ++y) {
    const size_t row = size_t{4} * plane.width * (plane.height - 1 - y);
    if (!plane.is_float()) {
      std::memcpy(plane.at(0, y), &picture.image.pixels[row], size_t{4} * plane.width);
      continue;
    }
    for (uint32_t x = 0; x < plane.width; ++x) {
      scalar::Colors color;
      std::copy_n(&picture.radiance[row + size_t{4} * x], 4, color.begin());
      for (size_t channel = 0; channel < 3 && !linear_space; ++channel) {
        color[channel] = scalar::pow(color[channel], 1 / 2.2F);
      }
      plane.write(x, y, color);
    }
  }
}

/// The shares of source texels 2i, 2i + 1 and 2i + 2 in texel i. An odd size needs all three.
std::array<float, 3> box_weights(uint32_t index, uint32_t source_size) {
  if (source_size == 1) return {1, 0, 0};
  if (source_size % 2 == 0) return {0.5F, 0.5F, 0};
  const uint32_t size = source_size / 2;
  const auto share = [&](uint32_t parts) {
    return static_cast<float>(parts) / static_cast<float>(source_size);
  };
  return {share(size - index), share(size), share(index + 1)};
}

scalar::Colors box_mean(const Plane& source, uint32_t x, uint32_t y) {
  const auto across = box_weights(x, source.width), up = box_weights(y, source.height);
  scalar::Colors sum = {};
  for (uint32_t tap = 0; tap < 9; ++tap) {
    const float weight = across[tap % 3] * up[tap / 3];
    if (weight == 0) continue;
    const scalar::Colors color = source.read(2 * x + tap % 3, 2 * y + tap / 3);
    for (size_t channel = 0; channel < 4; ++channel) sum[channel] += color[channel] * weight;
  }
  return sum;
}

void shrink(const Plane& source, const Plane& target) {
  const bool is_simple = !source.is_float() && source.width % 2 == 0 && source.height % 2 == 0;
  for (uint32_t y = 0; y < target.height; ++y) {
    for (uint32_t x = 0; x < target.width; ++x) {
      if (!is_simple) {
        target.write(x, y, box_mean(source, x, y));
        continue;
      }
      const Word *lower = source.at(2 * x, 2 * y), *upper = source.at(2 * x, 2 * y + 1);
      *target.at(x, y) =
          scalar::average_colors({lower[0], lower[1], upper[0], upper[1]}, source.is_srgb());
    }
  }
}

}  // namespace

Texture append_texture(std::span<const Picture> layers, const MipOptions& options,
                       std::vector<Word>& texels) {
  Texture texture = {static_cast<uint32_t>(layers[0].image.width),
                     static_cast<uint32_t>(layers[0].image.height),
                     static_cast<uint32_t>(layers.size())};
  if (options.linear_space && options.srgb) texture.format = TexelFormat::Srgba8;
  if (!layers[0].radiance.empty()) texture.format = TexelFormat::RgbaFloat;
  if (options.mipmaps)
    texture.levels = static_cast<uint8_t>(std::bit_width(std::max(texture.width, texture.height)));
  constexpr uint64_t most_texels = uint64_t{1} << 30;
  if (texels.size() + uint64_t{2} * texture.layer_size(0) * texture.layers * texture.planes() >
      most_texels) {
    fail(Place(), "the scene's textures pass the limit of 4 GB");
  }
  texture.first_texel = static_cast<uint32_t>(texels.size());
  texture.lay_out_levels();
  texels.resize(texels.size() + size_t{texture.plane_size()} * texture.planes());

  for (uint32_t layer = 0; layer < texture.layers; ++layer) {
    for (uint32_t level = 0; level < texture.levels; ++level) {
      const Plane plane(texture, level, layer, texels);
      if (level == 0) copy_picture(layers[layer], options.linear_space, plane);
      if (level > 0) shrink({texture, level - 1, layer, texels}, plane);
      plane.fill_border();
    }
  }
  return texture;
}

}  // namespace undula
