// The output merger: from a shaded batch to the tile's samples.
#pragma once

#include "math/color.h"
#include "raster/depth_stencil.h"
#include "raster/quad_batch.h"
#include "raster/tile.h"
#include "vm/machine.h"

UNDULA_KERNEL_BEGIN

class Merger {
 public:
  Merger(const Pass& pass, const Tile& tile) : pass_(pass), tile_(tile) {}

  void bind(const RenderState& state, std::span<const Port> outputs, const Machine& machine);

  /// Whether depth and stencil must wait for the fragment program.
  [[nodiscard]] bool tests_late() const { return tests_late_; }
  [[nodiscard]] bool writes_color() const { return writes_color_; }
  [[nodiscard]] bool has(FragmentOutput output) const { return operand(output).data != nullptr; }

  void merge(const QuadBatch& batch) const;

 private:
  /// A group, of whose quads some are merged at once: no two of those cover the same sample.
  struct Run;

  [[nodiscard]] const Operand& operand(FragmentOutput output) const {
    return outputs_[static_cast<size_t>(output)];
  }
  [[nodiscard]] Words surviving_coverage(Words quads, size_t lane) const;
  [[nodiscard]] Colors source_color(size_t lane) const;
  [[nodiscard]] Words test_depth(const QuadGroup& group, const Run& run, uint32_t sample,
                                 Words covered) const;
  void write_colors(const Run& run, Words coverage) const;
  void blend_colors(const Run& run, Words coverage, auto combine) const;

  const Pass& pass_;
  const Tile& tile_;
  const RenderState* state_ = nullptr;
  std::array<Operand, static_cast<size_t>(FragmentOutput::End)> outputs_{};
  DepthStencil late_test_{Comparison::Always};
  bool tests_late_ = false;
  bool writes_color_ = false;
  bool reads_color_ = false;
};

UNDULA_KERNEL_END
