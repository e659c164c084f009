#include "vm/footprints.h"

#include "math/functions.h"
#include "math/integers.h"

UNDULA_KERNEL_BEGIN
namespace {

/// The mip level that each lane reads.
struct Level {
  Floats width;
  Floats height;
  Words pitch;
  Words start;
  Floats blend;  ///< Trilinear filtering's share of the next level.
};

inline Level level_at(const Texture& texture, Words index) {
  const Words width = max_signed(Words(texture.width) >> index, 1U);
  const Words height = max_signed(Words(texture.height) >> index, 1U);
  const Words start = lane_count > max_texture_levels
                          ? gather_nearby(texture.level_starts.data(), index)
                          : gather(texture.level_starts.data(), index);
  return {to_floats(width), to_floats(height), width + 2U, start, 0.F};
}

inline Level choose_level(const SampleRequest& request, Floats wanted, Word step) {
  const Word last = request.texture.levels - 1U;
  const Floats bounded = clamp(wanted, 0.F, static_cast<float>(last));
  const Words below =
      nearest_integer(request.sampler.filter == FilterMode::Trilinear ? floor(bounded) : bounded);
  Level level = level_at(request.texture, min_signed(below + step, last));
  level.blend = bounded - to_floats(below);
  return level;
}

inline Level level_from_derivatives(const SampleRequest& request, size_t group, Word step) {
  const auto width = static_cast<float>(request.texture.width);
  const auto height = static_cast<float>(request.texture.height);
  const auto squared_step = [&](size_t neighbour) {
    const Floats du = (request.u.floats(neighbour) - request.u.floats(group)) * width;
    const Floats dv = (request.v.floats(neighbour) - request.v.floats(group)) * height;
    return du * du + dv * dv;
  };
  const Floats longest = greater(
      greater(squared_step(group + lane_count), squared_step(group + size_t{2} * lane_count)), 1.F);
  if (request.sampler.filter == FilterMode::Trilinear)
    return choose_level(request, 0.5F * log2_of_normal(longest), step);
  // To round half a logarithm, the exponent is enough.
  return level_at(request.texture,
                  min_signed(((as_words(longest) >> 23) - 126U) >> 1, request.texture.levels - 1U));
}

inline Level choose_layer(const SampleRequest& request, Level level, Floats layer) {
  const Words index =
      nearest_integer(clamp(layer, 0.F, static_cast<float>(request.texture.layers - 1)));
  level.start = level.start + index * level.pitch * (nearest_integer(level.height) + 2U);
  return level;
}

/// How a coordinate becomes a place among the texels.
struct Addressing {
  WrapMode wrap;
  bool is_point;
  bool is_cube;

  /// Border included, with eight bits of fraction.
  [[nodiscard, gnu::always_inline]] Words locate(Floats coordinate, Floats size) const {
    Floats texel;
    if (wrap == WrapMode::Repeat && !is_cube) {
      const Floats fraction = coordinate - floor(coordinate);
      texel = (lane_count == 1 ? saturate(fraction) : greater(fraction, 0.F)) * size;
    } else {
      if (wrap == WrapMode::Mirror) coordinate = abs(coordinate - 2.F * round(coordinate * 0.5F));
      const float inset = is_cube && !is_point ? 0.F : 0.5F;
      texel = clamp(coordinate * size, inset, size - inset);
    }
    if (is_point) return (truncate(lesser(texel, size - 0.5F)) + 1U) << 8;
    return nearest_integer(texel * 256.F) + 128U;
  }
};

[[gnu::always_inline]] inline void record(Footprints& footprints, size_t lane, const Level& level,
                                          Words x, Words y) {
  const Words lower = level.start + (y >> 8) * level.pitch + (x >> 8);
  store(&footprints.lower[lane], lower);
  store(&footprints.upper[lane], lower + level.pitch);
  store(&footprints.fractions[lane], (x & 0xFFU) | (y & 0xFFU) << 8);
}

/// The usual case in a loop of its own: bilinear, one wrap mode, and a level for each quad.
template <WrapMode wrap>
[[gnu::flatten]] void find_usual_texels(const SampleRequest& request, size_t first, size_t count,
                                        Footprints& __restrict footprints) {
  constexpr Addressing addressing = {wrap, false, false};
  const Operand u = request.u, v = request.v;
  Level level = level_at(request.texture, 0U);
  for (size_t group = 0; group < count; group += group_lanes) {
    if (request.texture.levels > 1) level = level_from_derivatives(request, first + group, 0);
#pragma GCC unroll 4
    for (size_t part = 0; part < group_lanes; part += lane_count) {
      const size_t lane = group + part;
      record(footprints, lane, level, addressing.locate(u.floats(first + lane), level.width),
             addressing.locate(v.floats(first + lane), level.height));
    }
  }
}

}  // namespace

void find_texels(const SampleRequest& request, size_t first, size_t count, Word step,
                 Footprints& __restrict footprints) {
  const Sampler sampler = request.sampler;
  const bool is_point = sampler.filter == FilterMode::Point, is_cube = request.texture.is_cube != 0;
  const bool explicit_level = request.level.data != nullptr;
  if (!explicit_level && !is_cube && sampler.filter == FilterMode::Bilinear &&
      sampler.wrap_u == sampler.wrap_v) {
    if (sampler.wrap_u == WrapMode::Repeat)
      return find_usual_texels<WrapMode::Repeat>(request, first, count, footprints);
    if (sampler.wrap_u == WrapMode::Clamp)
      return find_usual_texels<WrapMode::Clamp>(request, first, count, footprints);
  }
  const Addressing across = {sampler.wrap_u, is_point, is_cube},
                   up = {sampler.wrap_v, is_point, is_cube};
  Level level = level_at(request.texture, 0U);
  for (size_t lane = 0; lane < count; lane += lane_count) {
    const size_t at = first + lane;
    if (explicit_level) {
      level = choose_level(request, request.level.floats(at), step);
      level = choose_layer(request, level, request.layer.floats(at));
    } else if (lane % group_lanes == 0 && request.texture.levels > 1) {
      level = level_from_derivatives(request, at, step);
    }
    record(footprints, lane, level, across.locate(request.u.floats(at), level.width),
           up.locate(request.v.floats(at), level.height));
    store(&footprints.blend[lane], level.blend);
  }
}

UNDULA_KERNEL_END
