#include "raster/interpolate.h"

UNDULA_KERNEL_BEGIN
namespace {

inline float center_x(size_t corner) { return (corner & 1) != 0 ? 1.5F : 0.5F; }
inline float center_y(size_t corner) { return (corner & 2) != 0 ? 1.5F : 0.5F; }

/// Where one pixel of each quad lies in its triangle.
struct Place {
  Floats x, y;  ///< From the anchor.
  Floats screen_weight1, screen_weight2;
  Floats w;
  Floats weight1, weight2;

  Place(const QuadGroup& group, const Rect& tile, size_t corner)
      : x(group.left(tile) - group.field(AnchorX) + center_x(corner)),
        y(group.bottom(tile) - group.field(AnchorY) + center_y(corner)),
        screen_weight1(x * group.field(Weight1PerX) + y * group.field(Weight1PerY)),
        screen_weight2(x * group.field(Weight2PerX) + y * group.field(Weight2PerY)) {
    const Floats first = group.field(InverseW0);
    const Floats second = group.field(InverseW1);
    const Floats third = group.field(InverseW2);
    w = 1.F / (first + screen_weight1 * (second - first) + screen_weight2 * (third - first));
    weight1 = screen_weight1 * second * w;
    weight2 = screen_weight2 * third * w;
  }
};

[[gnu::noinline]] Floats system_value(FragmentInput input, const QuadGroup& group, const Rect& tile,
                                      size_t corner) {
  const Place place(group, tile, corner);
  switch (input) {
    case FragmentInput::X: return group.left(tile) + center_x(corner);
    case FragmentInput::Y: return group.bottom(tile) + center_y(corner);
    case FragmentInput::Depth:
      return depth_at(group.field(AnchorDepth), group.field(DepthPerX), group.field(DepthPerY),
                      place.x, place.y) /
             max_depth;
    case FragmentInput::W: return place.w;
    case FragmentInput::Weight1: return place.screen_weight1;
    case FragmentInput::Weight2: return place.screen_weight2;
    default: return group.field(FacingSign);
  }
}

}  // namespace

[[gnu::flatten]] void interpolate(const QuadBatch& batch, const Rect& tile,
                                  const Pipeline& pipeline, std::span<const Port> inputs,
                                  const Machine& machine) {
  if (inputs.empty()) return;
  const uint32_t smooth_count = pipeline.varying_count - pipeline.flat_count;
  for (size_t first = 0; first < batch.quad_count; first += lane_count) {
    const QuadGroup group = batch.group(first);
    const std::array<Place, 4> places = {Place(group, tile, 0), Place(group, tile, 1),
                                         Place(group, tile, 2), Place(group, tile, 3)};
    for (const Port& port : inputs) {
      Word* const lanes = machine.target(port.reg) + 4 * first;
      const auto fill = [lanes](auto value_at) {
#pragma GCC unroll 4
        for (size_t corner = 0; corner < 4; ++corner) {
          store(lanes + corner * lane_count, value_at(corner));
        }
      };
      const uint32_t field = 3 * port.slot + VaryingFields;
      if (port.slot < smooth_count) [[likely]] {
        const Floats base = group.field(field);
        const Floats rise1 = group.field(field + 1) - base;
        const Floats rise2 = group.field(field + 2) - base;
        fill([&](size_t corner) {
          return base + places[corner].weight1 * rise1 + places[corner].weight2 * rise2;
        });
      } else if (port.slot < max_varyings) {
        fill([&](size_t) { return group.field(field); });
      } else {
        fill([&](size_t corner) {
          return system_value(FragmentInput{port.slot}, batch.group(first), tile, corner);
        });
      }
    }
  }
}

UNDULA_KERNEL_END
