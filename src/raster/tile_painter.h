// Draws packets into one tile: cover, test early, queue quads, and shade them a batch at a time.
#pragma once

#include "raster/coverage.h"
#include "raster/merger.h"

UNDULA_KERNEL_BEGIN

class TilePainter {
 public:
  TilePainter(const Pass& pass, const Tile& tile, const WorkspaceSizes& sizes,
              Workspace& workspace);

  void draw(const Packet& packet);

  /// Shades what is queued. The tile is not complete until this has been called.
  void flush();

 private:
  void bind(const Draw& draw);
  template <uint32_t samples, bool shades>
  void draw_triangles(const Packet& packet);
  template <uint32_t samples, bool shades>
  void draw_triangle(const Corners& corners, bool front, const Rect& bounds);
  template <uint32_t samples, bool shades>
  void test_blocks(const Triangle& triangle, std::span<const Block<samples>> blocks);

  const Pass& pass_;
  const Tile& tile_;
  Workspace& workspace_;
  Machine machine_;
  Merger merger_;
  QuadBatch batch_;
  const Draw* draw_ = nullptr;
  DepthStencil early_test_;
};

UNDULA_KERNEL_END
