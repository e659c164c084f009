#include "core/raster/alpha_map.h"

namespace undula {
namespace {

/// Those that a cell has any part of, of `size` texels.
Range texels_in(uint32_t cell, uint32_t size) {
  const uint32_t first = cell * size / AlphaMap::cells_across;
  return {first, divide_rounding_up((cell + 1) * size, AlphaMap::cells_across) - first};
}

uint64_t cells_with_alpha(const Texture& texture, const Word* texels, uint32_t level,
                          uint32_t row) {
  const uint32_t width = texture.level_width(level);
  const size_t pitch = width + 2;
  const Word* const first = texels + texture.level_starts[level] + pitch + 1;
  const Range rows = texels_in(row, texture.level_height(level));
  uint64_t cells = 0;
  for (uint32_t column = 0; column < AlphaMap::cells_across; ++column) {
    const Range columns = texels_in(column, width);
    Word in_any = 0;
    for (size_t y = rows.first; y < rows.end(); ++y) {
      for (size_t x = columns.first; x < columns.end(); ++x) in_any |= first[y * pitch + x];
    }
    if (in_any >> 24 != 0) cells |= uint64_t{1} << column;
  }
  return cells;
}

}  // namespace

void AlphaMap::fill(const Texture& texture, const Word* texels, Range levels) const {
  Row in_all = ~Row{0};
  for (uint32_t row = 0; row < cells_across; ++row) {
    Row cells = 0;
    for (uint32_t level = levels.first; level < levels.end(); ++level) {
      cells |= cells_with_alpha(texture, texels, level, row);
    }
    set_run(0, row, cells);
    in_all &= cells;
  }
  words_[word_count - 1] = ~in_all != 0 ? 1 : 0;
  for (uint32_t k = 0; 1U << k < longest_run; ++k) {
    for (uint32_t row = 0; row < cells_across; ++row) {
      set_run(k + 1, row, run(k, row) | run(k, row + (1U << k)));
    }
  }
}

void AlphaMap::set_run(uint32_t k, uint32_t row, Row cells) const {
  Word* const halves = place_of(k, row);
  halves[0] = static_cast<Word>(cells);
  halves[1] = static_cast<Word>(cells >> 32);
}

}  // namespace undula
