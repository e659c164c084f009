// Registers are uints, cast on every use; Mesa's compiler removes the casts and the copies.
#include "bench/glsl.h"

#include <map>

#include "support/error.h"

namespace undula::bench {
namespace {

// In a formula, $N is input N as a float, #N as an int, @N as it is. The first letter says what the
// result is: a float, an int, a condition, or bits.
const std::map<Op, std::string_view> formulas = {
    {Op::Move, "u@0"},
    {Op::Add, "f$0 + $1"},
    {Op::Subtract, "f$0 - $1"},
    {Op::Multiply, "f$0 * $1"},
    {Op::Divide, "f$0 / $1"},
    {Op::Min, "fmin($0, $1)"},
    {Op::Max, "fmax($0, $1)"},
    {Op::Saturate, "fclamp($0, 0., 1.)"},
    {Op::Floor, "ffloor($0)"},
    {Op::Fraction, "ffract($0)"},
    {Op::Truncate, "ftrunc($0)"},
    {Op::Round, "froundEven($0)"},
    {Op::Sqrt, "fsqrt($0)"},
    {Op::InverseSqrt, "finversesqrt($0)"},
    {Op::Sin, "fsin($0)"},
    {Op::Cos, "fcos($0)"},
    {Op::Exp2, "fexp2($0)"},
    {Op::Log2, "flog2($0)"},
    {Op::Pow, "fpow($0, $1)"},
    {Op::Atan2, "fatan($0, $1)"},
    {Op::Hermite, "fsmoothstep(0., 1., $0)"},
    {Op::DecodeSrgb, "f$0 <= .04045 ? $0 / 12.92 : pow(($0 + .055) / 1.055, 2.4)"},
    {Op::MultiplyAdd, "f$0 * $1 + $2"},
    {Op::Lerp, "fmix($0, $1, $2)"},
    {Op::Dot2, "f$0 * $1 + $2 * $3"},
    {Op::Dot3, "f$0 * $1 + $2 * $3 + $4 * $5"},
    {Op::Dot3Add, "f$0 * $1 + $2 * $3 + $4 * $5 + $6"},
    {Op::Dot4, "f$0 * $1 + $2 * $3 + $4 * $5 + $6 * $7"},
    {Op::Less, "c$0 < $1"},
    {Op::LessEqual, "c$0 <= $1"},
    {Op::Equal, "c$0 == $1"},
    {Op::Select, "u@0 != 0u ? @1 : @2"},
    {Op::And, "u@0 & @1"},
    {Op::AndNot, "u@0 & ~@1"},
    {Op::AndLess, "u$1 < $2 ? @0 : 0u"},
    {Op::AndNotLess, "u$1 < $2 ? 0u : @0"},
    {Op::Or, "u@0 | @1"},
    {Op::Xor, "u@0 ^ @1"},
    {Op::IntAdd, "u@0 + @1"},
    {Op::IntSubtract, "u@0 - @1"},
    {Op::IntMultiply, "u@0 * @1"},
    {Op::IntDivide, "i#0 / #1"},
    {Op::UintDivide, "u@0 / @1"},
    {Op::IntLess, "c#0 < #1"},
    {Op::UintLess, "c@0 < @1"},
    {Op::IntEqual, "c@0 == @1"},
    {Op::ShiftLeft, "u@0 << @1"},
    {Op::IntShiftRight, "i#0 >> #1"},
    {Op::UintShiftRight, "u@0 >> @1"},
    {Op::XorShift, "u@0 ^ @0 >> @1"},
    {Op::IntToFloat, "ffloat(#0)"},
    {Op::UintToFloat, "ffloat(@0)"},
    {Op::FloatToInt, "iint($0)"},
    {Op::FloatToUint, "uuint($0)"},
    {Op::CanonicalNan, "u@0"},
    {Op::Constant, "u0u"},
    {Op::Ddx, "fdFdx($0)"},
    {Op::Ddy, "fdFdy($0)"},
    {Op::Shadow, "fshadow(vec3($0, $1, $2))"}};

constexpr std::string_view no_shadow = "float shadow(vec3 at) { return 1.; }\n";
constexpr std::string_view hard_shadow = R"(
uniform highp sampler2DShadow shadow_map;
float shadow(vec3 at) { return at.xy == clamp(at.xy, 0., 1.) ? texture(shadow_map, at) : 1.; }
)";
/// Undula's 6x6 tent, from nine bilinear comparisons.
constexpr std::string_view soft_shadow = R"(
uniform highp sampler2DShadow shadow_map;
float shadow(vec3 at) {
  vec2 size = vec2(textureSize(shadow_map, 0)), start = at.xy * size - 2.5, f = fract(start);
  vec2 weights[3] = vec2[](3. - 2. * f, vec2(5.), 1. + 2. * f);
  vec2 steps[3] = vec2[]((2. - f) / weights[0], 2. + (2. + f) / 5., 4. + f / weights[2]);
  float light = 0.;
  for (int y = 0; y < 3; ++y) for (int x = 0; x < 3; ++x) {
    vec2 uv = (floor(start) + vec2(steps[x].x, steps[y].y) + .5) / size;
    light += weights[x].x * weights[y].y * texture(shadow_map, vec3(uv, at.z));
  }
  return at.xy == clamp(at.xy, 0., 1.) ? light / 81. : 1.;
}
)";

class Writer {
 public:
  Writer(const RasterPass& pass, const Draw& draw, const Program& program, GlslForm form)
      : draw_(draw),
        stages_(*draw.stages),
        program_(program),
        resources_(*pass.resources),
        form_(form),
        uniforms_(&program == &stages_.vertex ? "vertex_uniforms" : "fragment_uniforms") {
    for (uint32_t reg = 0; reg < program.register_count; ++reg)
      body += concat("uint r", reg, " = 0u;\n");
  }

  [[nodiscard]] std::string bits(Register reg) const {
    const uint32_t index = reg & ~uniform_flag;
    return reg == index ? concat("r", index)
                        : concat(uniforms_, "[", index / 4, "].", "xyzw"[index % 4]);
  }
  [[nodiscard]] std::string number(Register reg) const {
    return concat("uintBitsToFloat(", bits(reg), ")");
  }
  void set(Register reg, const std::string& value) {
    body += concat(bits(reg), " = floatBitsToUint(", value, ");\n");
  }

  /// Smooth and flat varyings cannot share a vector.
  [[nodiscard]] std::string varying(uint32_t slot) const {
    const uint32_t smooth = stages_.varying_count - stages_.flat_count;
    const uint32_t index = slot < smooth ? slot : slot - smooth;
    return concat(slot < smooth ? "smooth" : "flat", index / 4, ".", "xyzw"[index % 4]);
  }

  /// Pixels are discarded unless `kept` is set, if there is such a register.
  void write_code(Register kept = no_register) {
    const auto code = program_.lane_code.of(resources_.code);
    std::vector<size_t> skip_ends;
    int open_loops = 0;
    for (size_t at = 0; at < code.size(); ++at) {
      const bool can_discard = form_ == GlslForm::Branching && skip_ends.empty() && open_loops == 0;
      if (can_discard && !is_written(kept, code.subspan(at))) discard_unless(kept);
      for (size_t later = at; later < code.size(); ++later) {
        if (code[later].op != Op::Repeat || later - code[later].immediate != at) continue;
        body += "do {\n";
        ++open_loops;
      }
      if (code[at].op == Op::Repeat) --open_loops;
      if (code[at].op == Op::SkipUnless && form_ == GlslForm::Branching) {
        body += concat("if (", bits(code[at].operands[0]), " != 0u) {\n");
        skip_ends.push_back(at + code[at].immediate);
      }
      write(code[at]);
      for (; !skip_ends.empty() && skip_ends.back() == at; skip_ends.pop_back()) body += "}\n";
    }
    discard_unless(kept);
  }

  [[nodiscard]] std::string finish(std::string_view direction,
                                   std::string_view declarations) const {
    std::string text =
        concat("#version 300 es\nprecision highp float;\nprecision highp int;\nuniform uvec4 ",
               uniforms_, "[", program_.uniform_count / 4 + 1, "];\n", declarations);
    for (const auto& [binding, type] : textures_)
      text += concat("uniform highp ", type, " texture", binding, ";\n");
    for (int slot = 0; slot < stages_.varying_count - stages_.flat_count; slot += 4)
      text += concat(direction, " vec4 smooth", slot / 4, ";\n");
    for (int slot = 0; slot < stages_.flat_count; slot += 4)
      text += concat("flat ", direction, " vec4 flat", slot / 4, ";\n");
    return concat(text, "void main() {\n", body, "}\n");
  }

  std::string body;

 private:
  static bool is_written(Register reg, std::span<const Instruction> code) {
    return std::ranges::any_of(code, [reg](const Instruction& instruction) {
      return std::ranges::count(instruction.results(), reg) > 0;
    });
  }

  /// Does it only once.
  void discard_unless(Register& kept) {
    if (kept != no_register) body += concat("if (", bits(kept), " == 0u) discard;\n");
    kept = no_register;
  }

  void write(const Instruction& instruction) {
    const auto& operands = instruction.operands;
    if (instruction.op == Op::SkipUnless || is_memo_hint(instruction.op)) return;
    if (instruction.op == Op::Sample || instruction.op == Op::SampleLevel)
      return write_sample(instruction);
    if (instruction.op == Op::Repeat) {
      body += concat("} while (", bits(operands[1]), " != 0u);\n");
      return;
    }
    const auto formula = formulas.find(instruction.op);
    if (formula == formulas.end())
      fail(Place(), "the benchmark cannot give operation ", static_cast<int>(instruction.op),
           " to OpenGL");
    std::string value;
    for (const char* at = formula->second.data() + 1; *at != '\0'; ++at) {
      const char mark = *at;
      if (mark != '$' && mark != '#' && mark != '@') {
        value += mark;
        continue;
      }
      const Register reg = operands[1 + *++at - '0'];
      value += mark == '$' ? number(reg) : mark == '#' ? concat("int(", bits(reg), ")") : bits(reg);
    }
    const char kind = formula->second[0];
    if (kind == 'f') return set(operands[0], value);
    body += concat(bits(operands[0]), " = uint(", value, kind == 'c' ? " ? ~0u : 0u" : "", ");\n");
  }

  void write_sample(const Instruction& instruction) {
    const auto& operands = instruction.operands;
    const bool has_level = instruction.op == Op::SampleLevel;
    const uint32_t binding = binding_of(instruction.immediate);
    const Sampler& sampler = resources_.samplers[draw_.bindings[binding].first];
    const bool has_layers = resources_.textures[sampler.texture].layers > 1;
    textures_[binding] = has_layers ? "sampler2DArray" : "sampler2D";
    const std::string uv = concat(number(operands[4]), ", ", number(operands[5]));
    const std::string place =
        has_layers ? concat("vec3(", uv, ", ", has_level ? number(operands[6]) : "0", ")")
                   : concat("vec2(", uv, ")");
    body += concat("{ vec4 texel = ", has_level ? "textureLod" : "texture", "(texture", binding,
                   ", ", place, has_level ? ", " + number(operands[7]) : "", ");\n");
    for (size_t channel = 0; channel < 4; ++channel) {
      if (operands[channel] != no_register) set(operands[channel], concat("texel[", channel, "]"));
    }
    body += "}\n";
  }

  const Draw& draw_;
  const ShaderStages& stages_;
  const Program& program_;
  const Resources& resources_;
  GlslForm form_;
  std::string_view uniforms_;
  std::map<uint32_t, std::string_view> textures_;  ///< The type for each binding.
};

}  // namespace

ShadowMap shadow_map_of(const RasterPass& pass, const Draw& draw) {
  const auto code = draw.stages->fragment.lane_code.of(pass.resources->code);
  const auto found = std::ranges::find(code, Op::Shadow, &Instruction::op);
  if (found == code.end()) return {};
  return pass.resources->shadow_map(draw.bindings[binding_of(found->immediate)]);
}

std::string vertex_glsl(const RasterPass& pass, const Draw& draw, GlslForm form) {
  const ShaderStages& stages = *draw.stages;
  const Resources& resources = *pass.resources;
  Writer writer(pass, draw, stages.vertex, form);
  std::string declarations;
  for (uint32_t index = 0; index < attribute_count; ++index)
    declarations += concat("layout(location = ", index, ") in vec4 attribute", index, ";\n");
  for (const Port& port : stages.vertex.inputs.of(resources.ports))
    writer.set(port.reg, concat("attribute", port.slot / 4, "[", port.slot % 4, "]"));
  writer.write_code();
  for (const Port& port : stages.vertex.outputs.of(resources.ports)) {
    writer.body += concat(
        port.slot < 4 ? concat("gl_Position[", port.slot, "]") : writer.varying(port.slot - 4),
        " = ", writer.number(port.reg), ";\n");
  }
  return writer.finish("out", declarations);
}

std::string fragment_glsl(const RasterPass& pass, const Draw& draw, GlslForm form) {
  const ShaderStages& stages = *draw.stages;
  const Resources& resources = *pass.resources;
  constexpr std::array system_inputs = {"gl_FragCoord.x", "gl_FragCoord.y", "gl_FragCoord.z",
                                        "1. / gl_FragCoord.w", "gl_FrontFacing ? 1. : -1."};
  Writer writer(pass, draw, stages.fragment, form);
  for (const Port& port : stages.fragment.inputs.of(resources.ports)) {
    writer.set(port.reg, port.slot < max_varyings ? writer.varying(port.slot)
                                                  : system_inputs.at(port.slot - max_varyings));
  }
  const auto outputs = stages.fragment.outputs.of(resources.ports);
  const auto kept =
      std::ranges::find(outputs, static_cast<uint16_t>(FragmentOutput::Kept), &Port::slot);
  writer.write_code(kept == outputs.end() ? no_register : kept->reg);
  for (const Port& port : outputs) {
    const FragmentOutput output{port.slot};
    if (output <= FragmentOutput::Alpha)
      writer.body += concat("color[", port.slot, "] = ", writer.number(port.reg), ";\n");
    if (output == FragmentOutput::Depth)
      writer.body += concat("gl_FragDepth = ", writer.number(port.reg), ";\n");
  }

  const ShadowMap map = shadow_map_of(pass, draw);
  const std::string_view shadow = map.kind == ShadowMap::Kind::None ? no_shadow
                                  : map.filter_radius == 1          ? hard_shadow
                                                                    : soft_shadow;
  return writer.finish("in", concat("out vec4 color;\n", shadow));
}

}  // namespace undula::bench
