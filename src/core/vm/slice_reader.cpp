#include "core/vm/slice_reader.h"

#include "core/math/lane_packing.h"

UNDULA_KERNEL_BEGIN
namespace {

/// A bit for each channel, from red up.
using ChannelSet = uint32_t;
constexpr ChannelSet only_red = 0b0001, only_alpha = 0b1000, green_and_alpha = 0b1010;
constexpr ChannelSet all_but_alpha = 0b0111, every_channel = 0b1111;

/// `read` gives the colour at a footprint. With shares, it is mixed into the results, which must be
/// finite unless `may_be_infinite`.
template <ChannelSet channels, bool may_be_infinite = false>
[[gnu::noinline, gnu::flatten]] void read_footprints(const Footprints& footprints,
                                                     const Floats* shares, const Results results,
                                                     auto read) {
  const auto for_each_vector = [&](auto write) UNDULA_INLINE_LAMBDA {
    for (VectorSet left = footprints.vectors; left != 0; left &= left - 1) {
      const auto vector = static_cast<size_t>(std::countr_zero(left));
      Colors color = read(footprints.at[vector]);
#pragma GCC unroll 4
      for (size_t channel = 0; channel < 4; ++channel) {
        if ((channels >> channel & 1) != 0)
          write(results[channel] + vector * lane_count, color[channel], vector);
      }
    }
  };
  if (shares == nullptr) {
    for_each_vector([](Word* to, Floats value, size_t) UNDULA_INLINE_LAMBDA { store(to, value); });
    return;
  }
  for_each_vector([=](Word* to, Floats value, size_t vector) UNDULA_INLINE_LAMBDA {
    const Floats fine = load_floats(to);
    store(to, may_be_infinite ? mix(fine, value, shares[vector])
                              : fine + (value - fine) * shares[vector]);
  });
}

[[gnu::noinline]] Colors read_any_format(const SampleRequest& request, const Footprint& footprint) {
  const bool is_point = request.sampler.filter == FilterMode::Point;
  return read_texels(request.texture, request.texels, is_point, footprint);
}

/// Texels from a row to the next, for footprints that share a level.
size_t pitch_of(const Texture& texture, const Footprints& footprints) {
  return texture.level_width(footprints.level) + 2;
}

// ---- Channels of more than a byte ----

/// Such textures are often whole frames, which no cache holds. A blit goes on to the right, so
/// those texels are asked for.
[[gnu::always_inline]] inline void prefetch_to_the_right(const Word* plane, const Footprint& at) {
  constexpr size_t texels_ahead = 64;
  __builtin_prefetch(plane + texels_ahead + words_in(at.lower)[0]);
  __builtin_prefetch(plane + texels_ahead + words_in(at.lower)[lane_count - 1]);
}

/// A plane at a time, since in a short loop the reads overlap.
[[gnu::noinline]] void read_wide_planes(const SampleRequest& request, const SlicePlan& plan,
                                        const Results& results) {
  const Texture texture = request.texture;
  const Word* const texels = request.texels;
  const bool is_point = request.sampler.filter == FilterMode::Point;
  for (uint32_t channel = 0; channel < 4; ++channel) {
    if (request.results[channel] == nullptr) continue;
    for (size_t vector = 0; plan.fine.vectors >> vector != 0; ++vector) {
      const Footprint& at = plan.fine.at[vector];
      prefetch_to_the_right(plane_of(texture, texels, channel), at);
      Floats value = read_wide(texture, texels, is_point, at, channel);
      if ((plan.coarse.vectors >> vector & 1) != 0) {
        value = mix(value, read_wide(texture, texels, is_point, plan.coarse.at[vector], channel),
                    plan.coarse_share[vector]);
      }
      store(results[channel] + vector * lane_count, value);
    }
  }
}

/// Bilinear samples of one level of floats, which is what image effects take.
template <bool has_x, bool has_y>
[[gnu::noinline, gnu::flatten]] void read_floats(const SampleRequest& request,
                                                 const Footprints& footprints,
                                                 const Results& results) {
  const size_t pitch = pitch_of(request.texture, footprints),
               vectors = std::popcount(footprints.vectors);
  for (uint32_t channel = 0; channel < 4; ++channel) {
    if (request.results[channel] == nullptr) continue;
    const Word* const plane = plane_of(request.texture, request.texels, channel);
    Word* const result = results[channel];
    for (size_t vector = 0; vector < vectors; ++vector) {
      const Footprint& at = footprints.at[vector];
      prefetch_to_the_right(plane, at);
      store(result + vector * lane_count,
            filter_wide<has_x, has_y>(TexelFormat::RgbaFloat, fetch_taps(plane, at, pitch),
                                      share_of(at.x), share_of(at.y), channel));
    }
  }
}

/// Filtered half floats, which is what reflections take. Each plane holds two channels.
template <ChannelSet channels>
void read_halves(const SampleRequest& request, const SlicePlan& plan, const Results& results) {
  const Word* const red_green = plane_of(request.texture, request.texels, 0);
  const Word* const blue_alpha = plane_of(request.texture, request.texels, 2);
  const auto read = [=](const Footprint& at) UNDULA_INLINE_LAMBDA {
    Taps first = fetch_taps(red_green, at), second = fetch_taps(blue_alpha, at);
    const auto filter = [&](const Taps& taps, uint32_t channel) UNDULA_INLINE_LAMBDA {
      return filter_wide(TexelFormat::RgbaHalf, taps, share_of(at.x), share_of(at.y), channel);
    };
    return Colors{filter(first, 0), filter(first, 1), filter(second, 2), filter(second, 3)};
  };
  read_footprints<channels, true>(plan.fine, nullptr, results, read);
  read_footprints<channels, true>(plan.coarse, plan.coarse_share.data(), results, read);
}

void read_wide_slice(const SampleRequest& request, const SlicePlan& plan, const Results& results) {
  if (request.texture.format == TexelFormat::RgbaHalf &&
      request.sampler.filter != FilterMode::Point) {
    const bool wants_alpha = request.results[3] != nullptr;
    return (wants_alpha ? read_halves<every_channel> : read_halves<all_but_alpha>)(request, plan,
                                                                                   results);
  }
  const bool is_image_effect = request.texture.format == TexelFormat::RgbaFloat &&
                               request.sampler.filter != FilterMode::Point &&
                               plan.fine.level != no_index && plan.coarse.vectors == 0;
  if (!is_image_effect) return read_wide_planes(request, plan, results);

  // A copy meets the middles of texels, and a blur does along one axis.
  Words any_x = 0U, any_y = 0U;
  for (size_t vector = 0; plan.fine.vectors >> vector != 0; ++vector) {
    any_x = any_x | plan.fine.at[vector].x;
    any_y = any_y | plan.fine.at[vector].y;
  }
  const bool has_x = any(has_any(any_x, subtexels - 1)), has_y = any(has_any(any_y, subtexels - 1));
  const auto read = has_y ? (has_x ? read_floats<true, true> : read_floats<false, true>)
                          : (has_x ? read_floats<true, false> : read_floats<false, false>);
  read(request, plan.fine, results);
}

// ---- Bytes ----

inline void decode_level(std::span<const Word> level, Word* linear) {
  // The last texel has no right neighbour, and is never a left one.
  const size_t last_start = level.size() - 1 - lane_count;
  for (size_t next = 0; next < level.size(); next += lane_count) {
    const size_t at = std::min(next, last_start);
    const Words left = load_words(&level[at]), right = load_words(&level[at + 1]);
    store_fours({linear_pair<0>(left, right), linear_pair<1>(left, right),
                 linear_pair<2>(left, right), high_bytes(high_halves(left, right))},
                linear + at * LinearLevel::texel_words);
  }
}

/// False unless the footprints' level is worth keeping decoded.
template <ChannelSet channels>
bool read_linear_level(const SampleRequest& request, const Footprints& footprints,
                       const Floats* shares, const Results& results) {
  const Texture& texture = request.texture;
  if (request.linear_levels == nullptr || footprints.level == no_index || texture.is_target != 0)
    return false;
  const Word start = texture.level_starts[footprints.level];
  const std::span level(request.texels + start, texture.level_starts[footprints.level + 1] - start);
  if (level.size() <= lane_count || level.size() > LinearLevel::most_texels) return false;
  const LevelCache::Found found =
      request.linear_levels->find(level, level.size() * LinearLevel::texel_words,
                                  size_t{lane_count} * std::popcount(footprints.vectors));
  if (found.words == nullptr) return false;
  if (found.is_new) decode_level(level, found.words);

  const auto shift = -static_cast<ptrdiff_t>(start);
  const Word* const lower_row = found.words;
  const Word* const upper_row =
      lower_row + pitch_of(texture, footprints) * LinearLevel::texel_words;
  read_footprints<channels>(
      footprints, shares, results, [=](const Footprint& at) UNDULA_INLINE_LAMBDA {
        std::array<Words, 4> lower = gather_records(lower_row, words_in(at.lower), shift);
        std::array<Words, 4> upper = gather_records(upper_row, words_in(at.lower), shift);
        Taps weights = byte_weights(at);
        const auto weighed = [&](size_t channel) UNDULA_INLINE_LAMBDA {
          return weigh_rows(lower[channel], upper[channel], weights);
        };
        return Colors{weighed(0) * weighed_srgb_scale, weighed(1) * weighed_srgb_scale,
                      weighed(2) * weighed_srgb_scale, weighed(3) * weighed_byte_scale};
      });
  return true;
}

/// Bilinear samples of RGBA8 words.
template <ChannelSet channels, bool is_srgb>
void read_bytes(const SampleRequest& request, const Footprints& footprints, const Floats* shares,
                const Results& results) {
  if constexpr (is_srgb) {
    if (read_linear_level<channels>(request, footprints, shares, results)) return;
  }
  const Word* const texels = request.texels;
  const auto filter = [](const Taps& taps, const Footprint& at) UNDULA_INLINE_LAMBDA {
    return is_srgb ? filter_srgb(taps, byte_weights(at)) : filter_bytes(taps, byte_weights(at));
  };
  if (lane_count > 1 && footprints.level != no_index) {
    const size_t pitch = pitch_of(request.texture, footprints);
    read_footprints<channels>(footprints, shares, results,
                              [=](const Footprint& at) UNDULA_INLINE_LAMBDA {
                                return filter(fetch_taps(texels, at, pitch), at);
                              });
  } else {
    read_footprints<channels>(footprints, shares, results,
                              [=](const Footprint& at) UNDULA_INLINE_LAMBDA {
                                return filter(fetch_taps(texels, at), at);
                              });
  }
}

/// Takes the first of these sets that has all the wanted channels.
template <bool is_srgb, ChannelSet channels, ChannelSet... larger>
void read_channels(ChannelSet wanted, const auto&... arguments) {
  if constexpr (sizeof...(larger) > 0) {
    if ((wanted & ~channels) != 0) return read_channels<is_srgb, larger...>(wanted, arguments...);
  }
  read_bytes<channels, is_srgb>(arguments...);
}

[[gnu::noinline]] void read_level(const SampleRequest& request, const Footprints& footprints,
                                  const Floats* shares, const Results& results) {
  const Word* const texels = request.texels;
  const bool has_words =
      request.texture.has_byte_channels() && request.texture.packing == TexelPacking::Words;
  const bool is_srgb = request.texture.format == TexelFormat::Srgba8;
  const bool is_point = request.sampler.filter == FilterMode::Point;
  ChannelSet wanted = 0;
  for (size_t channel = 0; channel < 4; ++channel)
    wanted |= (request.results[channel] != nullptr ? 1U : 0U) << channel;

  if (has_words && is_point && !is_srgb) {
    read_footprints<every_channel>(footprints, shares, results,
                                   [texels](const Footprint& at) UNDULA_INLINE_LAMBDA {
                                     return unpack_color(gather(texels, at.lower), false);
                                   });
  } else if (!has_words || is_point || (lane_count == 1 && is_srgb)) {
    read_footprints<every_channel, true>(
        footprints, shares, results,
        [&](const Footprint& at) UNDULA_INLINE_LAMBDA { return read_any_format(request, at); });
  } else if constexpr (lane_count == 1) {
    read_bytes<every_channel, false>(request, footprints, shares, results);
  } else if (is_srgb && wanted != only_alpha) {
    read_channels<true, all_but_alpha, every_channel>(wanted, request, footprints, shares, results);
  } else {
    read_channels<false, only_alpha, only_red, green_and_alpha, all_but_alpha, every_channel>(
        wanted, request, footprints, shares, results);
  }
}

}  // namespace

void read_slice(const SampleRequest& request, const SlicePlan& plan, const Results& results) {
  if (lane_count > 1 && !request.texture.has_byte_channels())
    return read_wide_slice(request, plan, results);
  read_level(request, plan.fine, nullptr, results);
  if (plan.coarse.vectors != 0) read_level(request, plan.coarse, plan.coarse_share.data(), results);
}

UNDULA_KERNEL_END
