#include "core/raster/tile_painter.h"

#include "core/raster/clear_blocks.h"

UNDULA_KERNEL_BEGIN
namespace {

using Order = DrawPlan::Order;

constexpr int share_bits = 8;  ///< Of the fraction, in the vertex words for each triangle.

/// Whether no fragment program can tell the two apart, so that they can share batches.
bool are_alike(const Draw& a, const Draw& b) {
  return a.state == b.state && (a.object == b.object || a.stages->fragment.object_code.count == 0);
}

/// Asks for a vector of a packet's triangles, and for the same share of its vertices. Those lie in
/// the order of their first use, so they are mostly the right ones.
[[gnu::always_inline]] inline void prefetch_triangles(const Packet& packet, size_t first,
                                                      size_t vertex_words_each) {
  const size_t count = std::min<size_t>(lane_count, packet.triangle_count - first);
  prefetch(packet.triangles() + first * packet.triangle_words,
           count * packet.triangle_words * sizeof(Word));
  prefetch(packet.vertices() + (first * vertex_words_each >> share_bits),
           ((count + 2) * vertex_words_each >> share_bits) * sizeof(Word));
}

}  // namespace

TilePainter::TilePainter(const RasterPass& pass, Tile& tile, const Rasterizer& rasterizer,
                         Workspace& workspace)
    : visibility_stage_(pass, tile, rasterizer.packets(), rasterizer.sizes, workspace,
                        workspace.visibility),
      color_stage_(pass, tile, rasterizer.packets(), rasterizer.sizes, workspace, workspace.color),
      pass_(pass),
      tile_(tile),
      workspace_(workspace),
      packets_(rasterizer.packets()),
      queue_(rasterizer.sizes, workspace),
      chooser_(pass) {}

void TilePainter::draw(const Packet& packet) {
  const Rect drawn = tile_.drawn();
  if (!overlaps(packet.bounds, drawn) || workspace_.is_stopped()) return;
  if (draw_ == nullptr || !are_alike(*packet.draw, *draw_)) bind(*packet.draw);

  const Word first_pixel = pixel_pair(drawn.left, drawn.bottom);
  const Word last_pixel = pixel_pair(drawn.right - 1, drawn.top - 1);
  const Word stride = packet.triangle_words, count = packet.triangle_count;
  const size_t vertex_words_each = (packet.vertex_words << share_bits) / count;
  const auto first_address = static_cast<Word>(packet.triangles() - packets_);
  const Words steps = lane_indices() * stride;
  prefetch(packet.first_pixels(), size_t{2} * count * sizeof(Word));
  for (Word at = 0; at < count; at += lane_count) {
    const Mask meet = boxes_meet(load_words(packet.first_pixels() + at),
                                 load_words(packet.last_pixels() + at), first_pixel, last_pixel);
    const uint32_t chosen = mask_bits(meet) & first_lanes(count - at);
    if (chosen == 0) continue;
    prefetch_triangles(packet, at, vertex_words_each);
    store(&waiting_[waiting_count_], compress(steps + (first_address + at * stride), chosen));
    waiting_count_ += count_lanes(chosen);
    if (waiting_count_ >= most_waiting) draw_waiting(divide_rounding_up(most_waiting, 2));
  }
}

void TilePainter::flush() {
  finish_draw();
  shade_queue();
}

void TilePainter::finish(const Target& target) {
  tile_.prefetch_pixels(target);
  flush();
  tile_.finish(target);
}

void TilePainter::bind(const Draw& draw) {
  finish_draw();
  draw_ = &draw;
  plan_ = plan_draw(pass_, draw);
  tests_ = chooser_.choose(*draw.state, plan_);
  if (tests_.need_depths()) tile_.prepare_depths();
  if (plan_.order == Order::ClipFirst) {
    visibility_stage_.bind(draw, plan_, draw.stages->visibility);
  } else if (plan_.order == Order::ShadeFirst) {
    if (plan_.writes_color) shade_queue();  // Its colours lie beneath this draw's.
    color_stage_.bind(draw, plan_, draw.stages->fragment);
  }
}

// Leaves none of its triangles untested.
void TilePainter::finish_draw() {
  if (draw_ == nullptr) return;
  if (waiting_count_ > 0) {
    store(&waiting_[waiting_count_],
          Words(waiting_[waiting_count_ - 1]));  // Every lane needs a triangle.
    draw_waiting(waiting_count_);
  }
  if (plan_.order != Order::TestFirst) run_late_batch();
  draw_ = nullptr;
}

[[gnu::noinline]] void TilePainter::draw_waiting(size_t count) {
  for (size_t first = 0; first < count; first += lane_count) {
    TileTriangles triangles(pass_, *draw_->state, tests_.early, tile_, packets_, &waiting_[first],
                            std::min<size_t>(lane_count, count - first));
    while (!triangles.is_done()) {
      if (plan_.order == Order::TestFirst) {
        test_now(triangles);
      } else {
        test_after_shading(triangles);
      }
    }
  }
  waiting_count_ -= count;
  std::copy_n(&waiting_[count], waiting_count_, waiting_.begin());
}

void TilePainter::test_now(TileTriangles& triangles) {
  if (!queue_.has_room(TileTriangles::most_blocks)) shade_queue();
  const size_t count = triangles.next(queue_.end());
  if (plan_.writes_color) queue_.add(*draw_, plan_, count);
}

[[gnu::noinline]] void TilePainter::test_after_shading(TileTriangles& triangles) {
  std::array<CoveredBlock, TileTriangles::most_blocks> room;
  const std::span blocks(room.data(), triangles.next(room.data()));
  if (!plan_.runs_per_sample) return add_to_late_batch(blocks);
  for (const CoveredBlock& block : blocks) {
    std::array<CoveredBlock, max_samples> samples;
    for (size_t sample = 0; sample < max_samples; ++sample) {
      samples[sample] = {block.triangle, block.place};
      samples[sample].coverage[sample] = block.coverage[sample];
    }
    add_to_late_batch(samples);
  }
}

void TilePainter::add_to_late_batch(std::span<CoveredBlock> blocks) {
  QuadBatch& batch = late_stage().batch();
  for (blocks = batch.take(blocks); !blocks.empty(); blocks = batch.take(blocks)) run_late_batch();
}

void TilePainter::run_late_batch() {
  FragmentStage& stage = late_stage();
  QuadBatch& batch = stage.batch();
  if (batch.quad_count() == 0) return;
  const bool shades_later = plan_.writes_color && plan_.order == Order::ClipFirst;
  if (shades_later && !queue_.has_room(batch.blocks().size())) shade_queue();

  stage.run();
  if (plan_.drops_samples) stage.merger().drop_samples(batch);
  stage.merger().test_samples(batch, tests_.late, stage.triangles());
  if (shades_later) {
    queue_.add(*draw_, plan_, keep_covered(batch.blocks(), pass_.samples, queue_.end()));
  } else if (plan_.writes_color) {
    batch.remove_empty_blocks();
    tile_.prepare_colors();
    stage.merger().write_colors(batch);
  }
  batch.clear();
}

[[gnu::noinline]] void TilePainter::shade_queue() {
  if (queue_.empty()) return;
  tile_.prepare_colors(queue_.remove_hidden(tile_, pass_.samples));
  for (const QueuedDraw& queued : queue_.draws()) shade(queued);
  queue_.clear();
}

std::span<CoveredBlock> TilePainter::without_clear_blocks(const Draw& draw,
                                                          std::span<CoveredBlock> blocks) const {
  if (workspace_.alpha_maps == nullptr) return blocks;
  const std::optional<Cutout> cutout = find_cutout(pass_, draw);
  if (!cutout) return blocks;
  const ClearBlockFinder finder = {*cutout, pass_.resources->texels(*cutout->texture), tile_,
                                   packets_, *workspace_.alpha_maps};
  return finder.remove_from(blocks);
}

void TilePainter::shade(const QueuedDraw& queued) {
  std::span<CoveredBlock> blocks = queue_.blocks_of(queued);
  while (!blocks.empty() && blocks.front().pixels(pass_.samples) == 0) blocks = blocks.subspan(1);
  if constexpr (lane_count > 1) blocks = without_clear_blocks(*queued.draw, blocks);
  if (blocks.empty()) return;

  color_stage_.bind(*queued.draw, queued.plan, queued.draw->stages->fragment);
  const bool has_yet_to_clip = queued.plan.drops_samples && queued.plan.order == Order::TestFirst;
  QuadBatch& batch = color_stage_.batch();
  while (!blocks.empty() && !workspace_.is_stopped()) {
    blocks = batch.take(blocks);
    if (batch.quad_count() == 0) break;
    color_stage_.run();
    if (has_yet_to_clip) color_stage_.merger().drop_samples(batch);
    color_stage_.merger().write_colors(batch);
    batch.clear();
  }
}

UNDULA_KERNEL_END
