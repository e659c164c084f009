#include "raster/tile_painter.h"

#include "raster/interpolate.h"

UNDULA_KERNEL_BEGIN
namespace {

// Coverage is found a block at a time: one vector of quads in a row, or without vectors one quad in
// four parts.
constexpr uint32_t block_quads = lane_count == 1 ? 1 : lane_count / 4;
constexpr uint32_t block_parts = lane_count == 1 ? 4 : 1;
constexpr int32_t block_width = 2 * block_quads;

/// A triangle's three edge functions at each lane of a block. They are exact within a tile: a
/// value too large for 32 bits is too large to change sign there.
template <uint32_t samples>
struct EdgeWalk {
  std::array<Words, 3> start;
  std::array<Word, 3> right;
  std::array<Word, 3> up;
  std::array<std::array<Word, 3>, size_t{samples} * block_parts> to_part;
  bool misses = false;

  EdgeWalk(const Triangle& triangle, const Rect& area, Words lane_x, Words lane_y) {
    const std::array<Edge, 3> edges = triangle.edges();
#pragma GCC unroll 3
    for (size_t index = 0; index < 3; ++index) {
      const Edge& edge = edges[index];
      const auto per_x = static_cast<Word>(edge.per_x);
      const auto per_y = static_cast<Word>(edge.per_y);
      const int64_t exact = edge.at(area.left, area.bottom, sample_position(samples, 0));
      const auto first = static_cast<int32_t>(std::clamp<int64_t>(exact, -(1 << 30), 1 << 30));
      start[index] = lane_x * per_x + lane_y * per_y + static_cast<Word>(first);
      right[index] = per_x * block_width;
      up[index] = per_y * 2;
      for (uint32_t sample = 0; sample < samples; ++sample) {
        const int64_t here = edge.at(area.left, area.bottom, sample_position(samples, sample));
        for (uint32_t part = 0; part < block_parts; ++part) {
          to_part[sample * block_parts + part][index] =
              static_cast<Word>(here - exact) + (part & 1) * per_x + (part >> 1) * per_y;
        }
      }
      const int64_t most = exact + int64_t{edge.per_x} * (edge.per_x > 0 ? area.width() : -1) +
                           int64_t{edge.per_y} * (edge.per_y > 0 ? area.height() : -1);
      misses |= most < 0;
    }
  }

  [[nodiscard]] Mask inside(const std::array<Words, 3>& values, size_t part) const {
    if (part == 0) return !is_negative(values[0] | values[1] | values[2]);
    const auto& step = to_part[part];
    return !is_negative((values[0] + step[0]) | (values[1] + step[1]) | (values[2] + step[2]));
  }

  static void advance(std::array<Words, 3>& values, const std::array<Word, 3>& step) {
    values = {values[0] + step[0], values[1] + step[1], values[2] + step[2]};
  }
};

}  // namespace

TilePainter::TilePainter(const Pass& pass, const Tile& tile, const WorkspaceSizes& sizes,
                         Workspace& workspace)
    : pass_(pass),
      tile_(tile),
      workspace_(workspace),
      machine_(workspace.fragment_uniforms, workspace.registers, sizes.batch_size),
      merger_(pass, tile),
      batch_{workspace.quads, workspace.triangle_table, sizes.table_stride(), sizes.batch_quads()} {
}

void TilePainter::draw(const Packet& packet) {
  if (!overlaps(packet.bounds, tile_.drawn()) || workspace_.endless_loop != nullptr) return;
  bind(*packet.draw);
  const bool shades = merger_.writes_color() || merger_.tests_late();
  if (pass_.samples == 1) {
    shades ? draw_triangles<1, true>(packet) : draw_triangles<1, false>(packet);
  } else {
    shades ? draw_triangles<4, true>(packet) : draw_triangles<4, false>(packet);
  }
}

// Neighbouring draws share a batch unless the fragment program can tell them apart.
void TilePainter::bind(const Draw& draw) {
  const Program& program = draw.pipeline->fragment;
  if (draw_ != nullptr && draw.state == draw_->state && draw.lighting == draw_->lighting &&
      (program.object_code.count == 0 || draw.object == draw_->object)) {
    return;
  }
  flush();
  draw_ = &draw;
  const RenderState& state = *draw.state;
  machine_.bind(program, pass_.uniforms(draw));
  merger_.bind(state, program.outputs.of(pass_.resources->ports), machine_);
  if (!merger_.tests_late()) {
    early_test_ = DepthStencil(state);
    return;
  }
  // What fails now would fail later too, if queued writes can only make the test harder.
  const bool can_reject = !merger_.has(FragmentOutput::Depth) && !state.uses_stencil() &&
                          state.depth_test != Comparison::NotEqual;
  early_test_ = can_reject ? DepthStencil(state.depth_test) : DepthStencil();
}

template <uint32_t samples, bool shades>
[[gnu::flatten]] void TilePainter::draw_triangles(const Packet& packet) {
  const Rect drawn = tile_.drawn();
  for (const PacketTriangle& each : packet.triangles()) {
    if (!overlaps(each.bounds, drawn)) continue;
    const Triangle triangle(pass_, packet, each);
    cover<samples, shades>(triangle, intersect(each.bounds.as<int32_t>(), drawn));
    if (shades) batch_.close_triangle(triangle, *draw_->pipeline);
  }
}

template <uint32_t samples, bool shades>
void TilePainter::cover(const Triangle& triangle, const Rect& bounds) {
  const Rect tile = tile_.rect();
  const Rect area = {tile.left + ((bounds.left - tile.left) & -block_width), bounds.bottom & ~1,
                     bounds.right, bounds.top};
  const Words lane = lane_indices();
  const Words lane_x = (lane >> 2 << 1) + (lane & 1U);
  const Words lane_y = lane >> 1 & 1U;
  const EdgeWalk<samples> edges(triangle, area, lane_x, lane_y);
  if (edges.misses) return;

  // Offsets from the anchor are multiples of 1/256 below 2^15, so stepping them is exact.
  const Floats first_x = to_floats(lane_x + static_cast<Word>(area.left)) - triangle.anchor_x;
  Floats offset_y = to_floats(lane_y + static_cast<Word>(area.bottom)) - triangle.anchor_y;
  const Mask front = Words(triangle.front ? 1U : 0U) == 1U;
  const DepthStencil test = early_test_;
  std::array<Words, 3> row_values = edges.start;
  uint32_t count = batch_.quad_count;

  for (int32_t y = area.bottom; y < area.top; y += 2) {
    std::array<Words, 3> values = row_values;
    Floats offset_x = first_x;
    size_t offset = tile_.offset(area.left, y);
    for (int32_t x = area.left; x < area.right; x += block_width) {
      std::array<uint32_t, samples> passed{};
      uint32_t any_passed = 0;
#pragma GCC unroll 16
      for (uint32_t index = 0; index < samples * block_parts; ++index) {
        const Mask inside = edges.inside(values, index);
        if (!any(inside)) continue;
        const uint32_t sample = index / block_parts, part = index % block_parts;
        const SamplePosition position = sample_position(samples, sample);
        const Floats depth = depth_at(
            triangle.anchor_depth, triangle.depth_per_x, triangle.depth_per_y,
            offset_x + (static_cast<float>(position.x) / subpixels + static_cast<float>(part & 1)),
            offset_y +
                (static_cast<float>(position.y) / subpixels + static_cast<float>(part >> 1)));
        Word* const address = tile_.depth(sample) + offset + part;
        Words stored = load_words(address);
        passed[sample] |= mask_bits(test.test(stored, quantize_depth(depth), inside, front))
                          << part;
        any_passed |= passed[sample];
        store(address, stored);
      }
      if (shades && any_passed != 0) {
        if (count + block_quads > batch_.capacity) {
          batch_.quad_count = count;
          batch_.close_triangle(triangle, *draw_->pipeline);
          flush();
          count = 0;
        }
        const Word place = batch_.triangle_count << quad_triangle_shift |
                           (y - tile.bottom) << (quad_row_shift - 1) |
                           (x - tile.left) << (quad_column_shift - 1);
#pragma GCC unroll 4
        for (uint32_t quad = 0; quad < block_quads; ++quad) {
          Word coverage = 0;
          for (uint32_t sample = 0; sample < samples; ++sample) {
            coverage |= (passed[sample] >> 4 * quad & 15) << 4 * sample;
          }
          batch_.quads[count] = place + (quad << quad_column_shift) + coverage;
          count += coverage != 0 ? 1 : 0;
        }
      }
      edges.advance(values, edges.right);
      offset_x = offset_x + static_cast<float>(block_width);
      offset += size_t{4} * block_quads;
    }
    edges.advance(row_values, edges.up);
    offset_y = offset_y + 2.F;
  }
  batch_.quad_count = count;
}

[[gnu::noinline]] void TilePainter::flush() {
  if (batch_.quad_count == 0) return;
  workspace_.statistics.quads += batch_.quad_count;
  ++workspace_.statistics.batches;
  batch_.pad();
  const Pipeline& pipeline = *draw_->pipeline;
  interpolate(batch_, tile_.rect(), pipeline, pipeline.fragment.inputs.of(pass_.resources->ports),
              machine_);
  machine_.run(4 * batch_.quad_count);
  merger_.merge(batch_);
  if (machine_.endless_loop() != nullptr) workspace_.endless_loop = machine_.endless_loop();
  batch_.quad_count = 0;
  batch_.triangle_count = 0;
}

UNDULA_KERNEL_END
