#include "raster/tile_painter.h"

#include "raster/interpolate.h"

UNDULA_KERNEL_BEGIN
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
  const size_t stride = packet.draw->pipeline->varying_count + VertexVaryings;
  constexpr size_t chunk_size = 32;
  for (auto rest = packet.triangles(); !rest.empty();) {
    // Choosing first takes no branches, and lets the vertices arrive in the cache meanwhile.
    std::array<const PacketTriangle*, chunk_size> chosen;
    size_t count = 0;
    const auto chunk = rest.first(std::min(chunk_size, rest.size()));
    rest = rest.subspan(chunk.size());
    for (const PacketTriangle& each : chunk) {
      chosen[count] = &each;
      count += overlaps(each.bounds, drawn) ? 1 : 0;
    }
    for (const PacketTriangle* each : std::span(chosen).first(lane_count > 1 ? count : 0)) {
      for (const uint8_t corner : each->corners)
        __builtin_prefetch(packet.vertices() + corner * stride);
    }
    for (const PacketTriangle* each : std::span(chosen).first(count)) {
      const Corners corners = {packet.vertices() + each->corners[0] * stride,
                               packet.vertices() + each->corners[1] * stride,
                               packet.vertices() + each->corners[2] * stride};
      draw_triangle<samples, shades>(corners, each->front,
                                     intersect(each->bounds.as<int32_t>(), drawn));
    }
  }
}

template <uint32_t samples, bool shades>
void TilePainter::draw_triangle(const Corners& corners, bool front, const Rect& bounds) {
  CoverageScan<samples> scan(corners, bounds, tile_.rect());
  std::array<Block<samples>, CoverageScan<samples>::most_blocks> blocks;
  size_t count = scan.next(blocks);
  if (count == 0) return;
  const Triangle triangle(pass_, *draw_->state, corners, front);
  do {
    test_blocks<samples, shades>(triangle, std::span(blocks).first(count));
    count = scan.next(blocks);
  } while (count > 0);
  if (shades) batch_.close_triangle(triangle, *draw_->pipeline);
}

template <uint32_t samples, bool shades>
void TilePainter::test_blocks(const Triangle& triangle, std::span<const Block<samples>> blocks) {
  // Offsets from the anchor are multiples of 1/256 below 2^15, so these sums are exact.
  const Floats from_x =
      to_floats(block_lane_x() + static_cast<Word>(tile_.rect().left)) - triangle.anchor_x;
  const Floats from_y =
      to_floats(block_lane_y() + static_cast<Word>(tile_.rect().bottom)) - triangle.anchor_y;
  const Floats anchor_depth = triangle.anchor_depth, per_x = triangle.depth_per_x,
               per_y = triangle.depth_per_y;
  const Mask front = bits_mask(triangle.front ? ~0U : 0U);
  const DepthStencil test = early_test_;
  Word* const depths = tile_.depth(0);
  Word* const quads = batch_.quads;
  const size_t plane_size = tile_.depth(1) - depths, pitch = tile_.pitch();
  const uint32_t last_room = batch_.capacity - block_quads;
  uint32_t count = batch_.quad_count;
  Word entry = batch_.triangle_count << quad_triangle_shift;

  for (const Block<samples>& block : blocks) {
    const Word column = block.place & 31, row = block.place >> 5;
    const Floats x = from_x + to_floats(Words(2 * column)), y = from_y + to_floats(Words(2 * row));
    std::array<uint32_t, samples> passed{};
#pragma GCC unroll 16
    for (uint32_t index = 0; index < samples * block_parts; ++index) {
      const uint32_t sample = index / block_parts, part = index % block_parts;
      const Mask inside = bits_mask(block.inside[sample] >> part);
      if (lane_count == 1 && !any(inside)) continue;
      const SamplePosition position = sample_position(samples, sample);
      const Floats depth = depth_at(
          anchor_depth, per_x, per_y,
          x + (static_cast<float>(position.x) / subpixels + static_cast<float>(part & 1)),
          y + (static_cast<float>(position.y) / subpixels + static_cast<float>(part >> 1)));
      Word* const address = depths + sample * plane_size + row * pitch + 4 * column + part;
      Words stored = load_words(address);
      passed[sample] |= mask_bits(test.test(stored, quantize_depth(depth), inside, front)) << part;
      store(address, stored);
    }
    if (!shades) continue;
    if (count > last_room) [[unlikely]] {
      batch_.quad_count = count;
      batch_.close_triangle(triangle, *draw_->pipeline);
      flush();
      count = entry = 0;
    }
    count += queue_quads(quads + count, entry | Word{block.place} << quad_column_shift, passed);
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
