// Texture sampling, as three short loops over a slice of the batch: find the texels, fetch them,
// filter them. Positions are rounded to 1/256 texel, and the four weights sum to 256.
#include "math/color.h"
#include "math/integers.h"
#include "vm/sampling.h"

UNDULA_KERNEL_BEGIN
namespace {

constexpr uint32_t slice_lanes = 16 * lane_count;

using Slice = std::array<Word, slice_lanes>;

/// The mip level that each lane reads.
struct Level {
  Floats width;
  Floats height;
  Words pitch;
  Words start;
  Floats blend;  ///< Trilinear filtering's share of the next level.
};

struct alignas(Words) Footprints {
  Slice lower;      ///< The index of the lower left texel.
  Slice upper;      ///< And of the one above it.
  Slice fractions;  ///< x | y << 8
  Slice blend;
};

/// Pairs of neighbouring texels.
struct alignas(Words) Fetched {
  std::array<Word, size_t{2} * slice_lanes> lower;
  std::array<Word, size_t{2} * slice_lanes> upper;
};

inline Level level_at(const Texture& texture, Words index) {
  const Words width = max_signed(Words(texture.width) >> index, 1U);
  const Words height = max_signed(Words(texture.height) >> index, 1U);
  const Words start = lane_count > max_texture_levels
                          ? gather_nearby(texture.level_starts.data(), index)
                          : gather(texture.level_starts.data(), index);
  return {to_floats(width), to_floats(height), width + 2U, start, 0.F};
}

/// `step` is 1 for the second level of a trilinear sample.
inline Level choose_level(const SampleRequest& request, Floats wanted, Word step) {
  const Word last = request.texture.levels - 1U;
  const Floats bounded = clamp(wanted, 0.F, static_cast<float>(last));
  const Words below =
      nearest_integer(request.sampler.filter == FilterMode::Trilinear ? floor(bounded) : bounded);
  Level level = level_at(request.texture, min_signed(below + step, last));
  level.blend = bounded - to_floats(below);
  return level;
}

inline Level level_from_derivatives(const SampleRequest& request, size_t group, Word step) {
  const auto width = static_cast<float>(request.texture.width);
  const auto height = static_cast<float>(request.texture.height);
  const auto squared_step = [&](size_t neighbour) {
    const Floats du = (request.u.floats(neighbour) - request.u.floats(group)) * width;
    const Floats dv = (request.v.floats(neighbour) - request.v.floats(group)) * height;
    return du * du + dv * dv;
  };
  const Floats longest = greater(
      greater(squared_step(group + lane_count), squared_step(group + size_t{2} * lane_count)), 1.F);
  if (request.sampler.filter == FilterMode::Trilinear)
    return choose_level(request, 0.5F * log2_of_normal(longest), step);
  // To round half a logarithm, the exponent is enough.
  return level_at(request.texture,
                  min_signed(((as_words(longest) >> 23) - 126U) >> 1, request.texture.levels - 1U));
}

inline Level choose_layer(const SampleRequest& request, Level level, Floats layer) {
  const Words index =
      nearest_integer(clamp(layer, 0.F, static_cast<float>(request.texture.layers - 1)));
  level.start = level.start + index * level.pitch * (nearest_integer(level.height) + 2U);
  return level;
}

/// How a coordinate becomes a place among the texels.
struct Addressing {
  WrapMode wrap;
  bool is_point;
  bool is_cube;

  /// Border included, with eight bits of fraction.
  [[nodiscard, gnu::always_inline]] Words locate(Floats coordinate, Floats size) const {
    Floats texel;
    if (wrap == WrapMode::Repeat && !is_cube) {
      const Floats fraction = coordinate - floor(coordinate);
      texel = (lane_count == 1 ? saturate(fraction) : greater(fraction, 0.F)) * size;
    } else {
      if (wrap == WrapMode::Mirror) coordinate = abs(coordinate - 2.F * round(coordinate * 0.5F));
      const float inset = is_cube && !is_point ? 0.F : 0.5F;
      texel = clamp(coordinate * size, inset, size - inset);
    }
    if (is_point) return (truncate(lesser(texel, size - 0.5F)) + 1U) << 8;
    return nearest_integer(texel * 256.F) + 128U;
  }
};

[[gnu::always_inline]] inline void record(Footprints& footprints, size_t lane, const Level& level,
                                          Words x, Words y) {
  const Words lower = level.start + (y >> 8) * level.pitch + (x >> 8);
  store(&footprints.lower[lane], lower);
  store(&footprints.upper[lane], lower + level.pitch);
  store(&footprints.fractions[lane], (x & 0xFFU) | (y & 0xFFU) << 8);
}

/// The usual case in a loop of its own: bilinear, one wrap mode, and a level for each quad.
template <WrapMode wrap>
[[gnu::flatten]] void find_usual_texels(const SampleRequest& request, size_t first, size_t count,
                                        Footprints& __restrict footprints) {
  constexpr Addressing addressing = {wrap, false, false};
  const Operand u = request.u, v = request.v;
  Level level = level_at(request.texture, 0U);
  for (size_t group = 0; group < count; group += group_lanes) {
    if (request.texture.levels > 1) level = level_from_derivatives(request, first + group, 0);
#pragma GCC unroll 4
    for (size_t part = 0; part < group_lanes; part += lane_count) {
      const size_t lane = group + part;
      record(footprints, lane, level, addressing.locate(u.floats(first + lane), level.width),
             addressing.locate(v.floats(first + lane), level.height));
    }
  }
}

void find_texels(const SampleRequest& request, size_t first, size_t count, Word step,
                 Footprints& __restrict footprints) {
  const Sampler sampler = request.sampler;
  const bool is_point = sampler.filter == FilterMode::Point, is_cube = request.texture.is_cube != 0;
  const bool explicit_level = request.level.data != nullptr;
  if (!explicit_level && !is_cube && sampler.filter == FilterMode::Bilinear &&
      sampler.wrap_u == sampler.wrap_v) {
    if (sampler.wrap_u == WrapMode::Repeat)
      return find_usual_texels<WrapMode::Repeat>(request, first, count, footprints);
    if (sampler.wrap_u == WrapMode::Clamp)
      return find_usual_texels<WrapMode::Clamp>(request, first, count, footprints);
  }
  const Addressing across = {sampler.wrap_u, is_point, is_cube},
                   up = {sampler.wrap_v, is_point, is_cube};
  Level level = level_at(request.texture, 0U);
  for (size_t lane = 0; lane < count; lane += lane_count) {
    const size_t at = first + lane;
    if (explicit_level) {
      level = choose_level(request, request.level.floats(at), step);
      level = choose_layer(request, level, request.layer.floats(at));
    } else if (lane % group_lanes == 0 && request.texture.levels > 1) {
      level = level_from_derivatives(request, at, step);
    }
    record(footprints, lane, level, across.locate(request.u.floats(at), level.width),
           up.locate(request.v.floats(at), level.height));
    store(&footprints.blend[lane], level.blend);
  }
}

// Plain 64-bit loads are faster than gathers.
void fetch_texels(const Word* plane, const Footprints& footprints, size_t count, Fetched& fetched) {
#pragma GCC unroll 8
  for (size_t lane = 0; lane < count; ++lane) {
    std::memcpy(&fetched.lower[2 * lane], plane + footprints.lower[lane], 2 * sizeof(Word));
    std::memcpy(&fetched.upper[2 * lane], plane + footprints.upper[lane], 2 * sizeof(Word));
  }
}

/// The four texels around each lane of one vector, and their weights.
struct Taps {
  std::array<Words, 4> texels;
  std::array<Words, 4> weights;

  Taps(const Footprints& footprints, const Fetched& fetched, size_t lane) {
    const auto lower = load_pairs(&fetched.lower[2 * lane]);
    const auto upper = load_pairs(&fetched.upper[2 * lane]);
    const Words fractions = load_words(&footprints.fractions[lane]);
    const Words x = fractions & 0xFFU;
    const Words y = fractions >> 8;
    const Words both = (scale_pairs(x, y) + 128U) >> 8;
    texels = {lower[0], lower[1], upper[0], upper[1]};
    weights = {256U - x - y + both, x - both, y - both, both};
  }

  /// Two channels of RGBA8 texels at once, each with eight bits of fraction.
  [[nodiscard]] Words mix_bytes(int shift) const {
    const auto term = [&](size_t tap) {
      return scale_pairs(texels[tap] >> shift & 0x00FF00FFU, pair_weight(weights[tap]));
    };
    return term(0) + term(1) + term(2) + term(3);
  }

  [[nodiscard]] Floats mix_floats(auto decode) const {
    const auto term = [&](size_t tap) { return decode(texels[tap]) * to_floats(weights[tap]); };
    return ((term(0) + term(1)) + (term(2) + term(3))) * (1.F / 256);
  }
};

using Results = std::array<Word*, 4>;

void filter_bytes(const Footprints& footprints, const Fetched& fetched, size_t count,
                  Results results) {
  for (size_t lane = 0; lane < count; lane += lane_count) {
    const Taps taps(footprints, fetched, lane);
    const auto emit = [lane](Word* result, Words fixed) {
      if (result != nullptr) store(result + lane, to_floats(fixed) * (1.F / (255 * 256)));
    };
    if (results[0] != nullptr || results[2] != nullptr) {
      const Words red_blue = taps.mix_bytes(0);
      emit(results[0], red_blue & 0xFFFFU);
      emit(results[2], red_blue >> 16);
    }
    const Words green_alpha = taps.mix_bytes(8);
    emit(results[1], green_alpha & 0xFFFFU);
    emit(results[3], green_alpha >> 16);
  }
}

void fill(Word* result, size_t count, Floats value) {
  for (size_t lane = 0; lane < count; lane += lane_count) store(result + lane, value);
}

void filter_texels(const SampleRequest& request, const Footprints& footprints, size_t count,
                   const Results& results) {
  const TexelFormat format = request.texture.format;
  Fetched fetched;
  if (format != TexelFormat::RgbaFloat) fetch_texels(request.texels, footprints, count, fetched);
  if (format == TexelFormat::Rgba8) return filter_bytes(footprints, fetched, count, results);

  for (int channel = 0; channel < 4; ++channel) {
    if (results[channel] == nullptr) continue;
    if (format == TexelFormat::Float && channel > 0) {
      fill(results[channel], count, channel == 3 ? 1.F : 0.F);
      continue;
    }
    if (format == TexelFormat::RgbaFloat) {
      const Word* plane = request.texels + size_t{request.texture.plane_size()} * channel;
      fetch_texels(plane, footprints, count, fetched);
    }
    const auto decode = [&](Words texel) {
      return format == TexelFormat::Srgba8 ? unpack_channel(texel, channel, true)
                                           : as_floats(texel);
    };
    for (size_t lane = 0; lane < count; lane += lane_count) {
      store(results[channel] + lane, Taps(footprints, fetched, lane).mix_floats(decode));
    }
  }
}

void sample_two_levels(const SampleRequest& request, size_t first, size_t count,
                       const Results& results) {
  Footprints footprints;
  std::array<Slice, 4> coarse;
  Results coarse_results = {};
  for (size_t channel = 0; channel < 4; ++channel) {
    if (results[channel] != nullptr) coarse_results[channel] = coarse[channel].data();
  }
  find_texels(request, first, count, 1, footprints);
  filter_texels(request, footprints, count, coarse_results);
  find_texels(request, first, count, 0, footprints);
  filter_texels(request, footprints, count, results);
  for (size_t channel = 0; channel < 4; ++channel) {
    for (size_t lane = 0; lane < count && results[channel] != nullptr; lane += lane_count) {
      const Floats fine = load_floats(results[channel] + lane);
      const Floats change = load_floats(&coarse[channel][lane]) - fine;
      store(results[channel] + lane, fine + change * load_floats(&footprints.blend[lane]));
    }
  }
}

/// Most textures that a material leaves unset are one texel.
bool is_one_color(const Texture& texture) {
  return texture.width == 1 && texture.height == 1 && texture.layers == 1 &&
         (texture.format == TexelFormat::Rgba8 || texture.format == TexelFormat::Srgba8);
}

}  // namespace

void sample_texture(const SampleRequest& request, uint32_t lanes) {
  if (is_one_color(request.texture)) {
    const bool srgb = request.texture.format == TexelFormat::Srgba8;
    for (int channel = 0; channel < 4; ++channel) {
      if (request.results[channel] == nullptr) continue;
      fill(request.results[channel], lanes, unpack_channel(request.texels[0], channel, srgb));
    }
    return;
  }
  for (size_t first = 0; first < lanes; first += slice_lanes) {
    const size_t count = std::min<size_t>(slice_lanes, lanes - first);
    Results results = request.results;
    for (Word*& result : results) {
      if (result != nullptr) result += first;
    }
    if (request.sampler.filter == FilterMode::Trilinear && request.texture.levels > 1) {
      sample_two_levels(request, first, count, results);
    } else {
      Footprints footprints;
      find_texels(request, first, count, 0, footprints);
      filter_texels(request, footprints, count, results);
    }
  }
}

UNDULA_KERNEL_END
