// Draws packets into one tile, in two steps: first it finds what is visible, then it shades that.
//
//     packet -> TileTriangles -> covered blocks ---------------------> ShadingQueue -> colours
//                                      `-> visibility program -> test -'
//
// draw_plan.h says which way a draw goes.
#pragma once

#include "core/raster/fragment_stage.h"
#include "core/raster/shading_queue.h"
#include "core/raster/test_chooser.h"
#include "core/raster/vertex_stage.h"
#include "core/raster/visibility.h"

UNDULA_KERNEL_BEGIN

class TilePainter {
 public:
  static const VertexStage::Code& vertex_code(const RasterPass& /*pass*/) {
    return VertexStage::interpreted;
  }

  /// Packets lie in the rasterizer's bin memory.
  TilePainter(const RasterPass& pass, Tile& tile, const Rasterizer& rasterizer,
              Workspace& workspace);

  /// The packet must stay as it is until the next flush().
  void draw(const Packet& packet);

  /// Draws all that is waiting.
  void flush();
  /// The same, and then writes the tile out.
  void finish(const Target& target);

 private:
  [[nodiscard]] FragmentStage& late_stage() {
    return plan_.order == DrawPlan::Order::ClipFirst ? visibility_stage_ : color_stage_;
  }

  void bind(const Draw& draw);
  void finish_draw();
  void draw_waiting(size_t count);
  void test_now(TileTriangles& triangles);
  void test_after_shading(TileTriangles& triangles);
  void add_to_late_batch(std::span<CoveredBlock> blocks);
  void run_late_batch();
  void shade_queue();
  [[nodiscard]] std::span<CoveredBlock> without_clear_blocks(const Draw& draw,
                                                             std::span<CoveredBlock> blocks) const;
  void shade(const QueuedDraw& queued);

  FragmentStage visibility_stage_;
  FragmentStage color_stage_;
  const RasterPass& pass_;
  Tile& tile_;
  Workspace& workspace_;
  const Word* packets_;
  ShadingQueue queue_;
  TestChooser chooser_;

  /// The first of the draws that cannot be told apart, and how they are drawn.
  const Draw* draw_ = nullptr;
  DrawPlan plan_ = {};
  DrawTests tests_;
  /// Triangles wait to fill vectors, and for their vertices to come from memory.
  static constexpr size_t most_waiting = lane_count == 1 ? 1 : 64;
  std::array<Word, most_waiting + size_t{2} * lane_count> waiting_;  ///< Their addresses.
  size_t waiting_count_ = 0;
};

UNDULA_KERNEL_END
