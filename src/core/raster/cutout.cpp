// The program is followed from the sample on, to see which registers must then be zero. NaN counts
// as zero, since an attachment of bytes takes it so. That makes zero times anything zero.
#include "core/raster/cutout.h"

#include <algorithm>

namespace undula {
namespace {

/// This is asked for each draw in each tile.
constexpr size_t most_instructions = 64;

/// Of lanes' registers.
class RegisterSet {
 public:
  static constexpr size_t capacity = 64;

  [[nodiscard]] bool has(Register reg) const { return reg < capacity && (bits_ >> reg & 1) != 0; }
  void set(Register reg, bool is_in) {
    if (reg >= capacity) return;
    bits_ = (bits_ & ~(uint64_t{1} << reg)) | (is_in ? uint64_t{1} << reg : 0);
  }

 private:
  uint64_t bits_ = 0;
};

bool gives_zero(const Instruction& instruction, RegisterSet zeros) {
  const auto is_zero = [&](size_t input) { return zeros.has(instruction.inputs()[input]); };
  switch (instruction.op) {
    case Op::Move:
    case Op::Saturate:
    case Op::Divide: return is_zero(0);
    case Op::Multiply: return is_zero(0) || is_zero(1);
    case Op::Add:
    case Op::Subtract:
    case Op::Lerp: return is_zero(0) && is_zero(1);
    case Op::MultiplyAdd: return (is_zero(0) || is_zero(1)) && is_zero(2);
    case Op::Dot2: return (is_zero(0) || is_zero(1)) && (is_zero(2) || is_zero(3));
    case Op::Select: return is_zero(1) && is_zero(2);
    default: return false;
  }
}

/// At the end of the code, which starts with the sample.
RegisterSet find_zeros(std::span<const Instruction> code) {
  RegisterSet zeros;
  zeros.set(code[0].results()[3], true);
  for (const Instruction& instruction : code.subspan(1)) {
    const bool is_zero = gives_zero(instruction, zeros);
    for (const Register result : instruction.results()) zeros.set(result, is_zero);
  }
  return zeros;
}

/// Where the source's alpha is zero.
bool keeps_target(BlendEquation equation, bool source_is_zero) {
  using enum BlendFactor;
  return (equation.op == BlendOp::Add || equation.op == BlendOp::ReverseSubtract) &&
         (equation.target == One || equation.target == OneMinusSrcAlpha) &&
         (source_is_zero || equation.source == SrcAlpha || equation.source == Zero);
}

bool changes_nothing(const RenderState& state, std::span<const Port> outputs, RegisterSet zeros) {
  return std::ranges::all_of(outputs, [&](const Port& port) {
    const FragmentOutput output{port.slot};
    if (output > FragmentOutput::Alpha) return true;
    if (output < FragmentOutput::Alpha) return keeps_target(state.color_blend, zeros.has(port.reg));
    return zeros.has(port.reg) && keeps_target(state.alpha_blend, true);
  });
}

bool can_be_mapped(const Texture& texture, const Sampler& sampler) {
  return texture.has_byte_channels() && texture.packing == TexelPacking::Words &&
         texture.is_target == 0 && texture.layers == 1 && texture.is_cube == 0 &&
         sampler.anisotropy <= 1 && sampler.mip_bias <= 1 &&
         std::max(sampler.wrap_u, sampler.wrap_v) <= WrapMode::Clamp;
}

}  // namespace

std::optional<Cutout> find_cutout(const RasterPass& pass, const Draw& draw) {
  const Resources& resources = *pass.resources;
  const ShaderStages& stages = *draw.stages;
  const auto code = stages.fragment.lane_code.of(resources.code);
  if (pass.precision != ColorPrecision::Byte || !keeps_target(draw.state->color_blend, true) ||
      code.size() > most_instructions || stages.fragment.register_count > RegisterSet::capacity ||
      std::ranges::find(code, Op::Repeat, &Instruction::op) != code.end())
    return std::nullopt;

  RegisterSet written;
  const auto varying_in = [&](Register reg) -> std::optional<uint16_t> {
    for (const Port& port : stages.fragment.inputs.of(resources.ports)) {
      const bool is_smooth = port.slot < stages.varying_count - stages.flat_count;
      if (port.reg == reg && is_smooth && !written.has(reg)) return port.slot;
    }
    return std::nullopt;
  };
  for (size_t index = 0; index < code.size(); ++index) {
    const Instruction& instruction = code[index];
    if (instruction.op == Op::Sample) {
      const Range binding = pass.uniforms(draw).binding(instruction.immediate);
      const Sampler& sampler = resources.samplers[binding.first];
      const Texture& texture = resources.textures[sampler.texture];
      const auto u = varying_in(instruction.inputs()[0]), v = varying_in(instruction.inputs()[1]);
      if (u && v && can_be_mapped(texture, sampler) &&
          changes_nothing(*draw.state, stages.fragment.outputs.of(resources.ports),
                          find_zeros(code.subspan(index))))
        return Cutout{&sampler, &texture, {*u, *v}};
    }
    for (const Register result : instruction.results()) written.set(result, true);
  }
  return std::nullopt;
}

}  // namespace undula
