// Samples a batch by the rules of sampler.h, a slice at a time and in three short loops: choose the
// levels, find the footprints, read them. One long loop would spend its time waiting for results.
#include "core/vm/slice_reader.h"
#include "support/assert.h"

UNDULA_KERNEL_BEGIN
namespace {

/// A register's lanes from `first` on. Those of a uniform one are written out.
const Word* lanes_of(Operand operand, size_t first, Slice& room) {
  if (operand.lane_mask != 0) return operand.at(first);
  for (size_t lane = 0; lane < slice_lanes; lane += lane_count)
    store(&room[lane], operand.words(0));
  return room.data();
}

void sample_isotropic(const SampleRequest& request, size_t lanes) {
  SlicePlan plan;
  alignas(Words) Slice unwanted, uniform_u, uniform_v;
  for (size_t first = 0; first < lanes; first += slice_lanes) {
    const SliceInputs inputs = {lanes_of(request.u, first, uniform_u),
                                lanes_of(request.v, first, uniform_v), first,
                                std::min<size_t>(slice_lanes, lanes - first) / lane_count};
    Results results;
    for (size_t channel = 0; channel < 4; ++channel) {
      Word* const wanted = request.results[channel];
      results[channel] = wanted != nullptr ? wanted + first : unwanted.data();
    }
    plan_slice(request, inputs, plan);
    read_slice(request, plan, results);
  }
}

/// A pixel of a slanted surface covers a long, thin patch of the texture. Anisotropic filtering
/// takes the mean of several samples along it, at the level that suits its thickness.
struct Patch {
  UvStep axis;
  Floats samples;
  Floats level;

  Patch(const Texture& texture, const Sampler& sampler, UvStep right, UvStep up) {
    const auto width = static_cast<float>(texture.width);
    const auto height = static_cast<float>(texture.height);
    const Floats right_squared = right.squared_length(width, height);
    const Floats up_squared = up.squared_length(width, height);
    const Mask is_wide = right_squared > up_squared;
    axis = {select(is_wide, right.u, up.u), select(is_wide, right.v, up.v)};

    const auto most = static_cast<float>(sampler.anisotropy);
    const Floats length = sqrt(select(is_wide, right_squared, up_squared));
    const Floats area = abs(right.u * up.v - right.v * up.u) * (width * height);
    const Floats thickness = greater(area / length, length / most);
    // Rounding up from a quarter spares nearly round patches a second sample.
    samples = clamp(floor(length / greater(thickness, 1.F) + 0.75F), 1.F, most);
    level = level_of_length(thickness) + sampler.mip_bias;
  }
};

[[gnu::noinline]] void sample_anisotropic(const SampleRequest& request, size_t group) {
  using Group = std::array<Word, group_lanes>;
  const auto step_to = [&](size_t corner) UNDULA_INLINE_LAMBDA {
    const size_t lane = group + corner * lane_count;
    return UvStep{request.u.floats(lane) - request.u.floats(group),
                  request.v.floats(lane) - request.v.floats(group)};
  };
  const Patch patch(request.texture, request.sampler, step_to(1), step_to(2));
  alignas(Words) Group u, v;
  alignas(Words) std::array<Group, 4> color, mean;
  alignas(Words) std::array<Word, lane_count> level, layer = {};
  store(level.data(), patch.level);
  SampleRequest part = request;
  part.u = Operand::varying(u.data());
  part.v = Operand::varying(v.data());
  part.layer = Operand::uniform(layer.data());
  part.level = Operand::uniform(level.data());

  for (float taken = 0; any(taken < patch.samples); ++taken) {
    const Floats along = (taken + 0.5F) / patch.samples - 0.5F;
    for (size_t lane = 0; lane < group_lanes; lane += lane_count) {
      store(&u[lane], request.u.floats(group + lane) + patch.axis.u * along);
      store(&v[lane], request.v.floats(group + lane) + patch.axis.v * along);
    }
    for (size_t channel = 0; channel < 4; ++channel) {
      if (request.results[channel] != nullptr)
        part.results[channel] = (taken == 0 ? mean : color)[channel].data();
    }
    sample_isotropic(part, group_lanes);
    const Floats share = select(taken < patch.samples, Floats(1 / (taken + 1)), Floats(0.F));
    for (size_t channel = 0; channel < 4 && taken > 0; ++channel) {
      if (request.results[channel] == nullptr) continue;
      for (size_t lane = 0; lane < group_lanes; lane += lane_count) {
        Word* const so_far = &mean[channel][lane];
        store(so_far, mix(load_floats(so_far), load_floats(&color[channel][lane]), share));
      }
    }
  }
  for (size_t channel = 0; channel < 4; ++channel) {
    Word* const result = request.results[channel];
    if (result != nullptr) std::ranges::copy(mean[channel], result + group);
  }
}

void fill_with_only_color(const SampleRequest& request, size_t lanes) {
  const Colors color = only_color(request.texture, request.texels);
  for (size_t channel = 0; channel < 4; ++channel) {
    Word* const result = request.results[channel];
    if (result == nullptr) continue;
    for (size_t lane = 0; lane < lanes; lane += lane_count) store(result + lane, color[channel]);
  }
}

}  // namespace

void sample_texture(const SampleRequest& request, uint32_t lanes) {
  const bool uses_quads = request.level.data == nullptr;
  UNDULA_ASSERT(lanes % (uses_quads ? group_lanes : lane_count) == 0);
  if (is_one_color(request.texture)) {
    fill_with_only_color(request, lanes);
  } else if (uses_quads && is_anisotropic(request.texture, request.sampler)) {
    for (size_t group = 0; group < lanes; group += group_lanes) sample_anisotropic(request, group);
  } else {
    sample_isotropic(request, lanes);
  }
}

UNDULA_KERNEL_END
