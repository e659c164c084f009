// Spares a sprite or a particle the blocks in which its texture has no alpha. They would be blended
// without changing a pixel.
#pragma once

#include "core/raster/block.h"
#include "core/raster/cutout.h"
#include "core/raster/tile.h"

UNDULA_KERNEL_BEGIN

struct ClearBlockFinder {
  const Cutout& cutout;
  const Word* texels;
  const Tile& tile;
  const Word* packets;
  LevelCache& alpha_maps;

  /// Moves the other blocks to the front, in order, and gives them. It looks only at triangles that
  /// have several blocks and no perspective.
  [[nodiscard]] std::span<CoveredBlock> remove_from(std::span<CoveredBlock> blocks) const;
};

UNDULA_KERNEL_END
