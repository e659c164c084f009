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

/// Not negative inside the triangle, in units such that a step of one pixel adds a whole number.
struct Edge {
  int32_t per_x;
  int32_t per_y;
  int64_t constant;

  Edge(SamplePosition from, SamplePosition to) : per_x(from.y - to.y), per_y(to.x - from.x) {
    // A sample exactly on an edge belongs to the triangle whose left or top edge it is.
    const bool owns_edge = per_x > 0 || (per_x == 0 && per_y < 0);
    constant = -int64_t{per_x} * from.x - int64_t{per_y} * from.y - (owns_edge ? 0 : 1);
  }

  [[nodiscard]] int64_t at(int32_t x, int32_t y, SamplePosition sample) const {
    return (int64_t{per_x} * (x * subpixels + sample.x) +
            int64_t{per_y} * (y * subpixels + sample.y) + constant) >>
           subpixel_bits;
  }
};

struct Triangle {
  std::array<const Word*, 3> vertices;
  bool front;
  float anchor_x, anchor_y;
  float weight1_per_x, weight1_per_y, weight2_per_x, weight2_per_y;
  float anchor_depth, depth_per_x, depth_per_y;

  Triangle(const Pass& pass, const Packet& packet, const PacketTriangle& triangle)
      : front(triangle.front) {
    const size_t stride = packet.draw->pipeline->varying_count + VertexVaryings;
    for (size_t corner = 0; corner < 3; ++corner) {
      vertices[corner] = packet.vertices() + triangle.corners[corner] * stride;
    }
    const SamplePosition a = position(0), b = position(1), c = position(2);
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
    const RenderState& state = *packet.draw->state;
    anchor_depth =
        field(0, VertexZ) + (state.offset_factor * std::max(slope_x, slope_y) + state.offset_units +
                             pass.slope_bias * (slope_x + slope_y) + pass.constant_bias);
  }

  [[nodiscard]] SamplePosition position(size_t corner) const {
    return {static_cast<int32_t>(vertices[corner][VertexX]),
            static_cast<int32_t>(vertices[corner][VertexY])};
  }
  [[nodiscard]] float field(size_t corner, size_t index) const {
    return std::bit_cast<float>(vertices[corner][index]);
  }
  [[nodiscard]] std::array<Edge, 3> edges() const {
    return {Edge(position(0), position(1)), Edge(position(1), position(2)),
            Edge(position(2), position(0))};
  }
};

UNDULA_KERNEL_END
