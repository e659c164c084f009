// How depth and varyings vary over a triangle. Everything is measured from its first corner, the
// anchor, so that a sample's values depend on the triangle and the sample alone. Offsets from the
// anchor are multiples of 1/256 pixel below 2^16, so any order of adding them up is exact.
#pragma once

#include "core/math/lane_packing.h"
#include "core/raster/packet.h"

UNDULA_KERNEL_BEGIN

/// A linear function of the offset from the anchor. Exactly constant when both slopes are zero.
struct Plane {
  Floats base, per_x, per_y;

  [[nodiscard]] Floats at(Floats x, Floats y) const { return (base + per_y * y) + per_x * x; }
};

/// The slopes of the second and third corners' barycentric weights, per pixel.
struct WeightSlopes {
  Floats second_x, second_y, third_x, third_y;

  [[nodiscard, gnu::always_inline]] Plane plane_through(Floats first, Floats second,
                                                        Floats third) const {
    const Floats to_second = second - first, to_third = third - first;
    return {first, to_second * second_x + to_third * third_x,
            to_second * second_y + to_third * third_y};
  }
};

/// A packet's triangle for each lane.
struct Triangles {
  struct Corner {
    Words x, y;
    Floats z, inverse_w;
  };

  std::array<LaneArray, 3> vertices;  ///< The corners' addresses.
  std::array<Corner, 3> corners;
  Floats facing_area;
  Words primitive_id;

  /// Addresses count words from `packets`. There is one for each lane.
  [[gnu::always_inline]] Triangles(const Word* packets, const Word* addresses) {
    const std::array<Words, 4> fields = gather_quads(packets, addresses);
    const Words own = load_words(addresses);
    store(vertices[0].data(), own + (fields[FirstTwoCorners] & 0xFFFFU));
    store(vertices[1].data(), own + (fields[FirstTwoCorners] >> 16));
    store(vertices[2].data(), own + fields[ThirdCorner]);
    facing_area = as_floats(fields[FacingArea]);
    primitive_id = fields[PrimitiveId];
#pragma GCC unroll 3
    for (size_t corner = 0; corner < 3; ++corner) {
      const std::array<Words, 4> vertex = gather_quads(packets, vertices[corner].data());
      corners[corner] = {vertex[VertexX], vertex[VertexY], as_floats(vertex[VertexZ]),
                         as_floats(vertex[VertexInverseW])};
    }
  }

  /// One triangle in every lane. Its corners' addresses count from itself.
  [[gnu::always_inline]] explicit Triangles(const Word* triangle)
      : Triangles(triangle, first_in_every_lane.data()) {}

  /// In pixels from this column or row of the frame.
  [[nodiscard, gnu::always_inline]] Floats anchor_x(int32_t origin) const {
    return in_pixels(corners[0].x, origin);
  }
  [[nodiscard, gnu::always_inline]] Floats anchor_y(int32_t origin) const {
    return in_pixels(corners[0].y, origin);
  }

  /// A corner's weight is the function of the opposite edge, over the area.
  [[nodiscard, gnu::always_inline]] WeightSlopes weight_slopes() const {
    const auto& [a, b, c] = corners;
    const Floats scale = float{subpixels} / abs(facing_area);
    return {to_floats(c.y - a.y) * scale, to_floats(a.x - c.x) * scale,
            to_floats(a.y - b.y) * scale, to_floats(b.x - a.x) * scale};
  }

  /// From 0 to max_depth, with the draw's offset and the pass's bias.
  [[nodiscard, gnu::always_inline]] Plane depth_plane(const WeightSlopes& slopes,
                                                      const RasterPass& pass,
                                                      const RenderState& state) const {
    Plane plane = slopes.plane_through(corners[0].z, corners[1].z, corners[2].z);
    const Floats slope_x = abs(plane.per_x), slope_y = abs(plane.per_y);
    plane.base =
        plane.base + (state.offset_factor * greater(slope_y, slope_x) + state.offset_units +
                      pass.slope_bias * (slope_x + slope_y) + pass.constant_bias);
    return plane;
  }

 private:
  static constexpr std::array<Word, lane_count> first_in_every_lane = {};

  static Floats in_pixels(Words position, int32_t origin) {
    return to_floats(position - static_cast<Word>(origin * subpixels)) * (1.F / subpixels);
  }
};

/// Perspective-correct interpolation. Let w be relative to the anchor's. Then 1 / w and
/// (v - v0) / w are linear on the screen, so a varying is v0 + (per_x * x + per_y * y) * w:
///
///     const Floats w = perspective.w_at(x, y);
///     const Floats v = perspective.slopes.plane_through(v0, v1, v2).at(x * w, y * w);
///
/// A constant comes out exactly. Where the corners agree on w it is exactly 1, and can be left out.
struct Perspective {
  Plane inverse_w;
  WeightSlopes slopes;

  [[gnu::always_inline]] static Perspective of(const Triangles& triangles,
                                               const WeightSlopes& on_screen) {
    const auto& [a, b, c] = triangles.corners;
    const Floats second = b.inverse_w / a.inverse_w, third = c.inverse_w / a.inverse_w;
    return {on_screen.plane_through(1.F, second, third),
            {on_screen.second_x * second, on_screen.second_y * second, on_screen.third_x * third,
             on_screen.third_y * third}};
  }

  [[nodiscard, gnu::always_inline]] bool is_affine() const {
    return all((inverse_w.per_x == 0.F) & (inverse_w.per_y == 0.F));
  }
  [[nodiscard]] Floats w_at(Floats x, Floats y) const { return 1.F / inverse_w.at(x, y); }
};

UNDULA_KERNEL_END
