// Which samples a triangle covers, exactly, from integer edge functions.
#pragma once

#include "raster/triangle.h"
#include "raster/workspace.h"

UNDULA_KERNEL_BEGIN

// A block is one vector of quads in a row, or without vectors one quad in four parts.
inline constexpr uint32_t block_quads = lane_count == 1 ? 1 : lane_count / 4;
inline constexpr uint32_t block_parts = lane_count == 1 ? 4 : 1;
inline constexpr int32_t block_width = 2 * block_quads;

/// Each lane's pixel, from the block's lower left.
inline Words block_lane_x() { return (lane_indices() >> 2 << 1) + (lane_indices() & 1U); }
inline Words block_lane_y() { return lane_indices() >> 1 & 1U; }

template <uint32_t samples>
struct Block {
  uint16_t place;  ///< Its first quad's column in the tile, and above five bits its row.
  std::array<uint16_t, samples> inside;  ///< A bit for each pixel.
};

/// Goes over a triangle's box within one tile, row by row.
template <uint32_t samples>
class CoverageScan {
 public:
  static constexpr size_t most_blocks = 64;

  CoverageScan(const Corners& corners, const Rect& bounds, const Rect& tile)
      : first_column_((bounds.left - tile.left) / block_width * block_quads),
        end_column_((bounds.right - tile.left + 1) / 2),
        row_((bounds.bottom - tile.bottom) / 2),
        end_row_((bounds.top - tile.bottom + 1) / 2) {
    const int32_t left = (tile.left + 2 * static_cast<int32_t>(first_column_)) * subpixels;
    const int32_t bottom = (tile.bottom + 2 * static_cast<int32_t>(row_)) * subpixels;
    std::array<SamplePosition, 3> at;
#pragma GCC unroll 3
    for (size_t corner = 0; corner < 3; ++corner) {
      at[corner] = {position_of(corners[corner]).x - left, position_of(corners[corner]).y - bottom};
    }
    set_edge(0, at[0], at[1]);
    set_edge(1, at[1], at[2]);
    set_edge(2, at[2], at[0]);
  }

  /// Lists the next blocks that have a covered sample. Zero at the end.
  size_t next(std::array<Block<samples>, most_blocks>& blocks) {
    constexpr size_t longest_row = max_tile_size / block_width;
    size_t count = 0;
    for (; row_ < end_row_ && count + longest_row <= most_blocks; ++row_) {
      Edges values = row_values_;
      for (uint32_t column = first_column_; column < end_column_; column += block_quads) {
        Block<samples> block = {static_cast<uint16_t>(row_ << 5 | column), {}};
        uint32_t any_inside = 0;
#pragma GCC unroll 16
        for (uint32_t index = 0; index < samples * block_parts; ++index) {
          const Edges at = index == 0 ? values : sum(values, to_part_[index]);
          const uint32_t bits = mask_bits(!is_negative(at[0] | at[1] | at[2]))
                                << index % block_parts;
          block.inside[index / block_parts] |= bits;
          any_inside |= bits;
        }
        blocks[count] = block;
        count += any_inside != 0 ? 1 : 0;
        values = sum(values, right_);
      }
      row_values_ = sum(row_values_, up_);
    }
    return count;
  }

 private:
  using Edges = std::array<Words, 3>;

  static Edges sum(const Edges& a, const Edges& b) {
    return {a[0] + b[0], a[1] + b[1], a[2] + b[2]};
  }

  // An edge's function is not negative inside. Samples are whole pixels apart, so it can be divided
  // by a pixel's subpixels with no loss; a value then too large for 32 bits cannot change its sign
  // within a tile.
  [[gnu::always_inline]] void set_edge(size_t edge, SamplePosition from, SamplePosition to) {
    const int32_t per_x = from.y - to.y, per_y = to.x - from.x;
    // A sample exactly on an edge belongs to the triangle whose left or top edge it is.
    const bool owns_edge = per_x > 0 || (per_x == 0 && per_y < 0);
    const auto value_at = [&](uint32_t sample) {
      const SamplePosition position = sample_position(samples, sample);
      return (int64_t{per_x} * (position.x - from.x) + int64_t{per_y} * (position.y - from.y) -
              (owns_edge ? 0 : 1)) >>
             subpixel_bits;
    };
    const int64_t first = value_at(0);
    const Words step_x = static_cast<Word>(per_x), step_y = static_cast<Word>(per_y);
    row_values_[edge] = block_lane_x() * step_x + (step_y & (0U - block_lane_y())) +
                        static_cast<Word>(std::clamp<int64_t>(first, -(1 << 30), 1 << 30));
    right_[edge] = step_x << std::countr_zero<Word>(block_width);
    up_[edge] = step_y << 1;
#pragma GCC unroll 16
    for (uint32_t index = 1; index < samples * block_parts; ++index) {
      const uint32_t part = index % block_parts;
      to_part_[index][edge] = static_cast<Word>(value_at(index / block_parts) - first) +
                              (part & 1) * static_cast<Word>(per_x) +
                              (part >> 1) * static_cast<Word>(per_y);
    }
  }

  uint32_t first_column_;
  uint32_t end_column_;
  uint32_t row_;
  uint32_t end_row_;
  Edges row_values_;
  Edges right_;
  Edges up_;
  std::array<Edges, size_t{samples} * block_parts> to_part_;
};

UNDULA_KERNEL_END
