// Triangle set-up. Everything is measured from the first corner, the anchor, so that a sample's
// values depend on the triangle and the sample alone.
#pragma once

#include "math/lanes.h"
#include "raster/packet.h"

UNDULA_KERNEL_BEGIN

/// Depth at an offset from the anchor, in pixels. Exactly constant when both slopes are zero.
inline Floats depth_at(Floats anchor, Floats per_x, Floats per_y, Floats x, Floats y) {
  return (anchor + per_y * y) + per_x * x;
}

/// A triangle's vertices, in their packet.
using Corners = std::array<const Word*, 3>;

inline SamplePosition position_of(const Word* vertex) {
  return {static_cast<int32_t>(vertex[VertexX]), static_cast<int32_t>(vertex[VertexY])};
}

struct Triangle {
  Corners vertices;
  bool front;
  float anchor_x, anchor_y;
  float weight1_per_x, weight1_per_y, weight2_per_x, weight2_per_y;
  float anchor_depth, depth_per_x, depth_per_y;

  Triangle(const Pass& pass, const RenderState& state, const Corners& corners, bool is_front)
      : vertices(corners), front(is_front) {
    const SamplePosition a = position_of(corners[0]), b = position_of(corners[1]),
                         c = position_of(corners[2]);
    const int64_t area = int64_t{b.x - a.x} * (c.y - a.y) - int64_t{c.x - a.x} * (b.y - a.y);
    const float scale = subpixels / static_cast<float>(area);
    anchor_x = static_cast<float>(a.x) * (1.F / subpixels);
    anchor_y = static_cast<float>(a.y) * (1.F / subpixels);
    weight1_per_x = static_cast<float>(c.y - a.y) * scale;
    weight1_per_y = static_cast<float>(a.x - c.x) * scale;
    weight2_per_x = static_cast<float>(a.y - b.y) * scale;
    weight2_per_y = static_cast<float>(b.x - a.x) * scale;

    const float rise1 = field(1, VertexZ) - field(0, VertexZ);
    const float rise2 = field(2, VertexZ) - field(0, VertexZ);
    depth_per_x = rise1 * weight1_per_x + rise2 * weight2_per_x;
    depth_per_y = rise1 * weight1_per_y + rise2 * weight2_per_y;
    const float slope_x = __builtin_fabsf(depth_per_x);
    const float slope_y = __builtin_fabsf(depth_per_y);
    anchor_depth =
        field(0, VertexZ) + (state.offset_factor * std::max(slope_x, slope_y) + state.offset_units +
                             pass.slope_bias * (slope_x + slope_y) + pass.constant_bias);
  }

  [[nodiscard]] float field(size_t corner, size_t index) const {
    return std::bit_cast<float>(vertices[corner][index]);
  }
};

UNDULA_KERNEL_END
