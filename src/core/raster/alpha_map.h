// Where some mip levels of a texture have any alpha, on a grid of 64x64 cells that wraps around.
#pragma once

#include <bit>

#include "core/vm/texture.h"

namespace undula {

class AlphaMap {
 public:
  static constexpr uint32_t cells_across = 64;
  /// The most cells, across or up, that can be asked about at once.
  static constexpr uint32_t longest_run = 16;
  static constexpr size_t word_count = 1 + size_t{2} * cells_across * std::bit_width(longest_run);

  explicit AlphaMap(Word* words) : words_(words) {}

  /// The texels are RGBA8 words.
  void fill(const Texture& texture, const Word* texels, Range levels) const;

  [[nodiscard]] bool has_clear_cells() const { return words_[word_count - 1] != 0; }

  /// Whether all of these cells are clear.
  [[nodiscard]] bool is_clear(Range columns, Range rows) const {
    // Two runs of 2^k rows, which may overlap, cover any count below 2^(k + 1).
    const auto k = static_cast<uint32_t>(std::bit_width(rows.count) - 1);
    const Row in_rows = run(k, rows.first) | run(k, rows.end() - (1U << k));
    const Row wanted = (Row{1} << columns.count) - 1;
    return (std::rotr(in_rows, static_cast<int>(columns.first % cells_across)) & wanted) == 0;
  }

 private:
  /// A bit for each column.
  using Row = uint64_t;

  /// The union of 2^k rows, from this one up.
  [[nodiscard]] Row run(uint32_t k, uint32_t row) const {
    const Word* const halves = place_of(k, row);
    return halves[0] | Row{halves[1]} << 32;
  }
  void set_run(uint32_t k, uint32_t row, Row cells) const;
  [[nodiscard]] Word* place_of(uint32_t k, uint32_t row) const {
    return words_ + size_t{2} * (k * cells_across + row % cells_across);
  }

  Word* words_;
};

}  // namespace undula
