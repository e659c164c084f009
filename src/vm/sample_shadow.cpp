// Percentage-closer filtering with a tent, whose weights along an axis always sum to radius^2.
#include "vm/sampling.h"

UNDULA_KERNEL_BEGIN
namespace {

template <int radius>
struct Tent {
  Words first_texel;
  std::array<Floats, size_t{2} * radius> weights;

  Tent(Floats coordinate, uint32_t size) {
    const auto texels = static_cast<float>(size);
    const Floats start =
        clamp(coordinate * texels - (radius - 0.5F), 0.F, texels - static_cast<float>(2 * radius));
    const Floats whole = floor(start);
    const Floats fraction = start - whole;
    first_texel = nearest_integer(whole);
    for (int tap = 0; tap < radius; ++tap) {
      weights[tap] = static_cast<float>(tap + 1) - fraction;
      weights[2 * radius - 1 - tap] = static_cast<float>(tap) + fraction;
    }
  }
};

template <int radius>
Floats lit_share(const ShadowMap& map, Floats u, Floats v, Floats depth) {
  const Mask inside = (u >= 0.F) & (u <= 1.F) & (v >= 0.F) & (v <= 1.F);
  if (!any(inside)) return 1.F;
  const Tent<radius> across(u, map.width);
  const Tent<radius> up(v, map.height);
  const Words receiver = nearest_integer(saturate(depth) * 65535.F);
  Words row = up.first_texel * map.width + across.first_texel;
  Floats shade = 0.F;
  for (const Floats row_weight : up.weights) {
    Floats row_shade = 0.F;
    for (Word tap = 0; tap < 2 * radius; tap += 2) {
      const Words casters = gather_pair(map.texels, row + tap);
      const Mask left = less_signed(casters & 0xFFFFU, receiver);
      const Mask right = less_signed(casters >> 16, receiver);
      row_shade = row_shade + select(left, across.weights[tap], Floats(0.F)) +
                  select(right, across.weights[tap + 1], Floats(0.F));
    }
    shade = shade + row_shade * row_weight;
    row = row + map.width;
  }
  constexpr float whole_tent = radius * radius * radius * radius;
  return select(inside, saturate(1.F - shade * (1 / whole_tent)), Floats(1.F));
}

}  // namespace

void sample_shadow(const ShadowMap& map, const std::array<Operand, 3>& position, Word* result,
                   uint32_t lanes) {
  for (size_t lane = 0; lane < lanes; lane += lane_count) {
    const Floats u = position[0].floats(lane);
    const Floats v = position[1].floats(lane);
    const Floats depth = position[2].floats(lane);
    if (map.texels == nullptr) {
      store(result + lane, Floats(1.F));
    } else if (map.filter_radius == 1) {
      store(result + lane, lit_share<1>(map, u, v, depth));
    } else {
      store(result + lane, lit_share<max_shadow_filter_radius>(map, u, v, depth));
    }
  }
}

UNDULA_KERNEL_END
