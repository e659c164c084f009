// Without perspective a block covers the same patch of the texture wherever it lies, and the whole
// triangle has one mip level. Both are found here with margins for the rounding of the real
// samples.
#include "core/raster/clear_blocks.h"

#include "core/raster/alpha_map.h"
#include "core/raster/triangle.h"
#include "core/vm/operand.h"
#include "core/vm/sampler.h"
#include "support/assert.h"

UNDULA_KERNEL_BEGIN
namespace {

/// With fewer, setting the triangle up takes longer than it is likely to save.
constexpr size_t least_blocks = 6;
constexpr size_t most_blocks = 128;

/// A word for each of a triangle's blocks, and room for a vector after the last.
using BlockWords = std::array<Word, most_blocks + lane_count>;

/// No term of a coordinate may be larger, in texels. Then its rounding is under 1/256 of one.
constexpr float most_texels_from_zero = 1 << 14;
constexpr float level_margin = 0.05F;
constexpr float texel_margin = 0.05F;

/// Those that samples of this triangle may read.
Range levels_of(const Cutout& cutout, const Plane& u, const Plane& v) {
  const Sampler& given = *cutout.sampler;
  const auto level_at = [&](float margin) UNDULA_INLINE_LAMBDA {
    const Sampler sampler = {.filter = given.filter, .mip_bias = given.mip_bias + margin};
    return level_of_quad(*cutout.texture, sampler, {u.per_x, v.per_x}, {u.per_y, v.per_y});
  };
  const Word first = first_lane(level_at(-level_margin).index);
  const LevelChoice last = level_at(level_margin);
  return {first, first_lane(last.index) - first + (any(last.next_share > 0.F) ? 2 : 1)};
}

/// One texture coordinate of a triangle's blocks, in an AlphaMap's cells.
class Axis {
 public:
  /// `plane` is from the tile's corner. `size` is that of the smallest level in use.
  Axis(const Plane& plane, WrapMode wrap, uint32_t size) : is_clamped_(wrap == WrapMode::Clamp) {
    constexpr float cells = AlphaMap::cells_across;
    const Floats reach =
        (abs(plane.per_x) * (block_width - 1.F) + abs(plane.per_y) * (block_height - 1.F)) * 0.5F +
        (0.5F + texel_margin) / static_cast<float>(size);
    start_ = {(plane.at(block_width / 2.F, block_height / 2.F) - reach) * cells,
              plane.per_x * cells, plane.per_y * cells};
    length_ = reach * (2 * cells);
  }

  [[nodiscard]] bool fits_map() const { return all(length_ < AlphaMap::longest_run - 2.F); }

  struct Cells {
    BlockWords firsts, counts;

    Range operator[](size_t block) const { return {firsts[block], counts[block]}; }
  };

  [[nodiscard]] Cells cells_of(const BlockWords& places, size_t count) const {
    Cells cells;
    for (size_t block = 0; block < count; block += lane_count) {
      const Words place = load_words(&places[block]);
      Floats first = start_.at(to_floats(x_of(place)), to_floats(y_of(place)));
      Floats last = first + length_;
      if (is_clamped_) {
        first = clamp_from_zero(first, AlphaMap::cells_across - 1.F);
        last = clamp_from_zero(last, AlphaMap::cells_across - 1.F);
      }
      store(&cells.firsts[block], truncate(floor(first)));
      store(&cells.counts[block], truncate(floor(last) - floor(first)) + 1U);
    }
    return cells;
  }

 private:
  Plane start_;
  Floats length_;
  bool is_clamped_;
};

/// The cutout's coordinates from the tile's corner. Nothing, unless they are planes that floats
/// follow closely.
std::optional<std::array<Plane, 2>> planes_of(const ClearBlockFinder& finder, Word address) {
  const Word* const words = finder.packets + address;
  const Triangles triangle(words);
  const Perspective perspective = Perspective::of(triangle, triangle.weight_slopes());
  if (!perspective.is_affine()) return std::nullopt;

  const Floats x = -triangle.anchor_x(finder.tile.rect().left);
  const Floats y = -triangle.anchor_y(finder.tile.rect().bottom);
  const std::array sizes = {finder.cutout.texture->width, finder.cutout.texture->height};
  std::array<Plane, 2> planes;
  for (size_t axis = 0; axis < 2; ++axis) {
    const auto at = [&](size_t corner) UNDULA_INLINE_LAMBDA {
      const Word* const vertex = words + triangle.vertices[corner][0];
      return as_floats(Words(vertex[VertexVaryings + finder.cutout.varyings[axis]]));
    };
    const Plane plane = perspective.slopes.plane_through(at(0), at(1), at(2));
    const Floats largest = Plane{abs(plane.base), abs(plane.per_x), abs(plane.per_y)}.at(
        abs(x) + float{max_tile_size}, abs(y) + float{max_tile_size});
    if (!all(largest * static_cast<float>(sizes[axis]) < most_texels_from_zero))
      return std::nullopt;
    planes[axis] = {plane.at(x, y), plane.per_x, plane.per_y};
  }
  return planes;
}

/// Copies those of one triangle's blocks that may not be clear, and gives their end. If it cannot
/// tell, it copies none and gives null.
[[gnu::flatten]] CoveredBlock* copy_unless_clear(const ClearBlockFinder& finder,
                                                 std::span<const CoveredBlock> blocks,
                                                 CoveredBlock* to) {
  const auto planes = planes_of(finder, blocks[0].triangle);
  if (!planes) return nullptr;
  const Texture& texture = *finder.cutout.texture;
  const Sampler& sampler = *finder.cutout.sampler;
  const Range levels = levels_of(finder.cutout, (*planes)[0], (*planes)[1]);
  const Axis across((*planes)[0], sampler.wrap_u, texture.level_width(levels.end() - 1));
  const Axis up((*planes)[1], sampler.wrap_v, texture.level_height(levels.end() - 1));
  if (!across.fits_map() || !up.fits_map()) return nullptr;

  const std::span texels(finder.texels + texture.level_starts[levels.first],
                         finder.texels + texture.level_starts[levels.end()]);
  const LevelCache::Found found =
      finder.alpha_maps.find(texels, AlphaMap::word_count, blocks.size() * group_lanes);
  if (found.words == nullptr) return nullptr;
  const AlphaMap map(found.words);
  if (found.is_new) map.fill(texture, finder.texels, levels);
  if (!map.has_clear_cells()) return nullptr;

  UNDULA_ASSERT(blocks.size() <= most_blocks);
  alignas(Words) BlockWords places;
  for (size_t index = 0; index < blocks.size(); ++index) places[index] = blocks[index].place;
  store(&places[blocks.size()], Words(0U));
  const Axis::Cells columns = across.cells_of(places, blocks.size());
  const Axis::Cells rows = up.cells_of(places, blocks.size());
  with_samples(finder.tile.samples(), [&](auto samples) {
    for (size_t index = 0; index < blocks.size(); ++index) {
      blocks[index].copy_to(*to, samples);  // A clear one is written over, which saves a branch.
      to += map.is_clear(columns[index], rows[index]) ? 0 : 1;
    }
  });
  return to;
}

}  // namespace

std::span<CoveredBlock> ClearBlockFinder::remove_from(std::span<CoveredBlock> blocks) const {
  CoveredBlock* to = blocks.data();
  for (std::span<CoveredBlock> left = blocks; !left.empty();) {
    size_t count = 1;
    while (count < std::min(left.size(), most_blocks) && left[count].triangle == left[0].triangle)
      ++count;
    CoveredBlock* const end =
        count >= least_blocks ? copy_unless_clear(*this, left.first(count), to) : nullptr;
    if (end == nullptr && to != left.data()) std::copy_n(left.data(), count, to);
    to = end != nullptr ? end : to + count;
    left = left.subspan(count);
  }
  return {blocks.data(), to};
}

UNDULA_KERNEL_END
