#include "raster/merger.h"

#include "raster/blend.h"

UNDULA_KERNEL_BEGIN
namespace {

using QuadCorners = std::array<Words, 4>;

/// One pixel's bit in every sample's coverage.
constexpr Word corner_bits(size_t corner) { return Word{0x1111} << corner; }

/// Where the quads from `first` on begin to overlap each other.
inline uint32_t end_of_run(Words quads, uint32_t first) {
  std::array<Word, lane_count> each;
  store(each.data(), quads);
  if ((each[first] ^ each[lane_count - 1]) >> quad_triangle_shift == 0) return lane_count;
  constexpr Word position = ~quad_coverage & ((1U << quad_triangle_shift) - 1);
  const Words places = quads & position;
  uint32_t overlapping = 1U << lane_count;
  for (uint32_t earlier = first; earlier + 1 < lane_count; ++earlier) {
    const Mask clashes =
        (places == (each[earlier] & position)) & has_any(quads, each[earlier] & quad_coverage);
    overlapping |= mask_bits(clashes) & (~1U << earlier);
  }
  return std::countr_zero(overlapping);
}

}  // namespace

struct Merger::Run {
  size_t lane;          ///< The group's first, in the batch.
  const Word* offsets;  ///< Of each of the group's quads in a plane.
};

void Merger::bind(const RenderState& state, std::span<const Port> outputs, const Machine& machine) {
  state_ = &state;
  outputs_ = {};
  for (const Port& port : outputs) outputs_[port.slot] = machine.operand(port.reg);
  late_test_ = DepthStencil(state);
  const bool drops_samples =
      has(FragmentOutput::Kept) || (state.alpha_to_mask != 0 && has(FragmentOutput::Alpha));
  tests_late_ = has(FragmentOutput::Depth) || (drops_samples && late_test_.writes());
  writes_color_ = pass_.color_planes > 0 && state.color_mask != 0 && has(FragmentOutput::Red);
  reads_color_ = writes_color_ && (state.blends() || state.color_mask != ~Word{0});
}

[[gnu::flatten]] void Merger::merge(const QuadBatch& batch) const {
  for (size_t first = 0; first < batch.quad_count; first += lane_count) {
    const QuadGroup group = batch.group(first);
    const Words quads = surviving_coverage(group.words, 4 * first);
    if (!any(has_any(quads, quad_coverage))) continue;
    alignas(Words) std::array<Word, lane_count> offsets;
    store(offsets.data(), group.row() * tile_.pitch() + (group.column() << 2));
    const Run run = {4 * first, offsets.data()};
    for (uint32_t start = 0, end = 0; start < lane_count; start = end) {
      end = tests_late_ || reads_color_ ? end_of_run(quads, start) : lane_count;
      Words coverage = quads & mask_words(bits_mask((1U << end) - (1U << start)));
      if (tests_late_) {
        const Words covered = coverage;
        coverage = 0U;
        for (uint32_t sample = 0; sample < pass_.samples; ++sample) {
          const int shift = 4 * static_cast<int>(sample);
          coverage = coverage | test_depth(group, run, sample, covered >> shift & 15U) << shift;
        }
      }
      if (writes_color_) write_colors(run, coverage);
    }
  }
}

Words Merger::surviving_coverage(Words quads, size_t lane) const {
  const bool masks_alpha = state_->alpha_to_mask != 0 && has(FragmentOutput::Alpha);
  if (!masks_alpha && !has(FragmentOutput::Kept)) return quads;
  for (size_t corner = 0; corner < 4; ++corner, lane += lane_count) {
    Words dropped = 0U;
    if (has(FragmentOutput::Kept)) dropped = ~operand(FragmentOutput::Kept).words(lane);
    if (masks_alpha) {
      const Floats alpha = saturate(operand(FragmentOutput::Alpha).floats(lane));
      const Words kept = truncate(alpha * static_cast<float>(pass_.samples) + 0.5F);
      dropped = dropped | Words(quad_coverage) << (kept << 2);
    }
    quads = quads & ~(dropped & corner_bits(corner));
  }
  return quads;
}

Words Merger::test_depth(const QuadGroup& group, const Run& run, uint32_t sample,
                         Words covered) const {
  const SamplePosition position = sample_position(pass_.samples, sample);
  const Floats x =
      group.left(tile_.rect()) - group.field(AnchorX) + static_cast<float>(position.x) / subpixels;
  const Floats y = group.bottom(tile_.rect()) - group.field(AnchorY) +
                   static_cast<float>(position.y) / subpixels;
  const Mask front = group.field(FacingSign) > 0.F;
  QuadCorners stored = gather_quads(tile_.depth(sample), run.offsets);
  Words passed = 0U;
#pragma GCC unroll 4
  for (size_t corner = 0; corner < 4; ++corner) {
    const Floats depth =
        has(FragmentOutput::Depth)
            ? operand(FragmentOutput::Depth).floats(run.lane + corner * lane_count) * max_depth
            : depth_at(group.field(AnchorDepth), group.field(DepthPerX), group.field(DepthPerY),
                       x + static_cast<float>(corner & 1), y + static_cast<float>(corner >> 1));
    const Word bit = Word{1} << corner;
    const Mask passes =
        late_test_.test(stored[corner], quantize_depth(depth), has_any(covered, bit), front);
    passed = passed | (mask_words(passes) & bit);
  }
  scatter_quads(tile_.depth(sample), run.offsets, stored, covered);
  return passed;
}

Colors Merger::source_color(size_t lane) const {
  return {outputs_[0].floats(lane), outputs_[1].floats(lane), outputs_[2].floats(lane),
          outputs_[3].floats(lane)};
}

void Merger::write_colors(const Run& run, Words coverage) const {
  const bool srgb = pass_.srgb;
  if (!reads_color_) {
    QuadCorners colors;
    for (size_t corner = 0; corner < 4; ++corner) {
      colors[corner] = pack_color(source_color(run.lane + corner * lane_count), srgb);
    }
    for (uint32_t plane = 0; plane < pass_.color_planes; ++plane) {
      for (uint32_t sample = 0; sample < pass_.samples; ++sample) {
        scatter_quads(tile_.color(plane, sample), run.offsets, colors,
                      coverage >> static_cast<int>(4 * sample) & 15U);
      }
    }
    return;
  }
  // The two usual equations get loops of their own, with the same arithmetic as any other.
  static constexpr BlendEquation straight = {BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha};
  static constexpr BlendEquation premultiplied = {BlendFactor::One, BlendFactor::OneMinusSrcAlpha};
  const BlendEquation color = state_->color_blend;
  const BlendEquation alpha = state_->alpha_blend;
  const auto shows = [&](size_t channel) {
    const Operand output = outputs_[channel];
    const auto above_zero = [&](size_t corner) {
      return output.floats(run.lane + corner * lane_count) > 0.F;
    };
    return any(above_zero(0) | above_zero(1) | above_zero(2) | above_zero(3));
  };
  if (color == alpha && (color == straight || color == premultiplied) && !shows(3) &&
      (color == straight || !(shows(0) || shows(1) || shows(2)))) {
    return;
  }
  if (!srgb && color == straight && alpha == straight) {
    blend_colors(run, coverage, [](const Colors& source, Words stored) {
      return blend(straight, straight, source, stored, false);
    });
  } else if (!srgb && color == premultiplied && alpha == premultiplied) {
    blend_colors(run, coverage, [](const Colors& source, Words stored) {
      return blend(premultiplied, premultiplied, source, stored, false);
    });
  } else {
    blend_colors(run, coverage, [&](const Colors& source, Words stored) {
      return blend(color, alpha, source, stored, srgb);
    });
  }
}

void Merger::blend_colors(const Run& run, Words coverage, auto combine) const {
  const Words written = state_->color_mask;
  const Operand red = outputs_[0], green = outputs_[1], blue = outputs_[2], alpha = outputs_[3];
  for (uint32_t plane = 0; plane < pass_.color_planes; ++plane) {
    for (uint32_t sample = 0; sample < pass_.samples; ++sample) {
      Word* const stored = tile_.color(plane, sample);
      const Words covered = coverage >> static_cast<int>(4 * sample) & 15U;
      const auto blended = [&](size_t corner, Words old) {
        const size_t lane = run.lane + corner * lane_count;
        const Colors source = {saturate(red.floats(lane)), saturate(green.floats(lane)),
                               saturate(blue.floats(lane)), saturate(alpha.floats(lane))};
        return (combine(source, old) & written) | (old & ~written);
      };
      if constexpr (lane_count == 1) {
        for (uint32_t corners = first_lane(covered); corners != 0; corners &= corners - 1) {
          const int corner = std::countr_zero(corners);
          Word* const pixel = stored + *run.offsets + corner;
          store(pixel, blended(corner, load_words(pixel)));
        }
      } else {
        const QuadCorners old = gather_quads(stored, run.offsets);
        scatter_quads(
            stored, run.offsets,
            {blended(0, old[0]), blended(1, old[1]), blended(2, old[2]), blended(3, old[3])},
            covered);
      }
    }
  }
}

UNDULA_KERNEL_END
