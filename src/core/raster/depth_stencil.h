// The depth and stencil tests. A sample's word has its depth in the low 24 bits and its stencil in
// the high 8.
#pragma once

#include "core/math/lanes.h"
#include "core/raster/packet.h"

UNDULA_KERNEL_BEGIN

inline constexpr int stencil_shift = 24;
inline constexpr Word depth_bits = (1U << stencil_shift) - 1;

inline Words quantize_depth(Floats depth) {
#ifdef UNDULA_HAS_FPV5  // The same, but it clamps the integer.
  asm("vcvt.s32.f32 %0, %0" : "+t"(depth));
  return __builtin_arm_usat(static_cast<int32_t>(as_words(depth)), stencil_shift);
#else
  return truncate(clamp_from_zero(depth, max_depth));
#endif
}

/// Any comparison of numbers below 2^24, with no branch. Each asks whether a - b lies in some run
/// of integers, which may wrap around: a - b - first < last - first + 1, unsigned.
class Comparator {
 public:
  explicit Comparator(Comparison comparison) {
    constexpr Word far = 1U << 25;
    switch (comparison) {
      case Comparison::Never: accept(far, far); break;
      case Comparison::Less: accept(-far, -1U); break;
      case Comparison::Equal: accept(0, 0); break;
      case Comparison::LessEqual: accept(-far, 0); break;
      case Comparison::Greater: accept(1, far); break;
      case Comparison::NotEqual: accept(1, -1U); break;
      case Comparison::GreaterEqual: accept(0, far); break;
      default: accept(-far, far);
    }
  }

  Mask operator()(Words a, Words b) const { return less_signed(a - b - start_, limit_); }

 private:
  // The sign bits make a signed comparison do the work of an unsigned one.
  void accept(Word first, Word last) {
    start_ = first ^ sign_bit;
    limit_ = (last - first + 1) ^ sign_bit;
  }

  Word start_ = 0;
  Word limit_ = 0;
};

inline Words apply(StencilOp op, Words stencil, Word reference) {
  switch (op) {
    case StencilOp::Zero: return 0U;
    case StencilOp::Replace: return reference;
    case StencilOp::IncrementSaturate: return select(stencil == 255U, stencil, stencil + 1U);
    case StencilOp::DecrementSaturate: return select(stencil == 0U, stencil, stencil - 1U);
    case StencilOp::Invert: return ~stencil;
    case StencilOp::IncrementWrap: return stencil + 1U;
    case StencilOp::DecrementWrap: return stencil - 1U;
    default: return stencil;
  }
}

/// The tests of any render state.
class DepthStencil {
 public:
  /// Tests depth and writes nothing.
  explicit DepthStencil(Comparison depth_test) : depth_test_(depth_test) {}

  explicit DepthStencil(const RenderState& state)
      : depth_test_(state.depth_test),
        written_bits_(state.writes_depth != 0 ? depth_bits : 0),
        stencil_state_(state.uses_stencil() ? &state : nullptr) {}

  [[nodiscard]] bool has_stencil() const { return stencil_state_ != nullptr; }
  [[nodiscard]] bool writes() const { return written_bits_ != 0 || has_stencil(); }

  static Words depth_of(Words stored) { return stored & depth_bits; }

  /// Updates `stored`, and gives those of the covered samples that pass.
  Mask test(Words& stored, Words depth, Mask covered, Mask front) const {
    Mask passed = covered & depth_test_(depth, stored & depth_bits);
    if (has_stencil()) [[unlikely]] {
      const auto& [front_face, back_face] = stencil_state_->stencil;
      const Mask in_front = test_stencil(stored, front_face, covered & front, passed);
      const Mask behind = test_stencil(stored, back_face, covered & !front, passed);
      passed = in_front | behind;
    }
    const Words replaced = mask_words(passed) & written_bits_;
    stored = (stored & ~replaced) | (depth & replaced);
    return passed;
  }

 private:
  [[gnu::noinline]] Mask test_stencil(Words& stored, const StencilFace& face, Mask covered,
                                      Mask depth_passed) const {
    if (!any(covered)) return covered;
    const Word reference = stencil_state_->stencil_reference;
    const Word read = stencil_state_->stencil_read_mask;
    const Word written = Word{stencil_state_->stencil_write_mask} << stencil_shift;
    const Words stencil = stored >> stencil_shift;
    const Mask passed = Comparator(face.comparison)(reference & read, stencil & read);
    const Words if_passed = select(depth_passed, apply(face.pass, stencil, reference),
                                   apply(face.depth_fail, stencil, reference));
    const Words updated = select(passed, if_passed, apply(face.fail, stencil, reference));
    stored = select(covered, (stored & ~written) | (updated << stencil_shift & written), stored);
    return covered & passed & depth_passed;
  }

  Comparator depth_test_;
  Word written_bits_ = 0;
  const RenderState* stencil_state_ = nullptr;
};

/// The same for the usual state, where every stencil value is still zero.
template <bool writes_depth>
struct LessEqualTest {
  static bool writes() { return writes_depth; }
  static Words depth_of(Words stored) { return stored; }

  static Mask test(Words& stored, Words depth, Mask covered, Mask /*front*/) {
    const Mask passed = covered & !less_signed(stored, depth);
    stored = select(passed, depth, stored);
    return passed;
  }

  /// The same where all are covered. Gives a negative word for each that fails.
  static Words test_all(Words& stored, Words depth) {
    const Words room = stored - depth;
    stored = min_signed(stored, depth);
    return room;
  }
};

/// The same where every sample passes and none is written.
struct NoTest {
  static bool writes() { return false; }
  static Words depth_of(Words stored) { return stored; }
  static Mask test(Words& /*stored*/, Words /*depth*/, Mask covered, Mask /*front*/) {
    return covered;
  }
};

/// One of the tests above, chosen once for a draw.
struct SampleTest {
  enum class Kind : uint8_t { None, LessEqual, LessEqualAndWrite, General };

  Kind kind = Kind::None;
  /// Whether a sample that is behind the stored one fails, and changes nothing.
  bool rejects_farther = false;
  DepthStencil general{Comparison::Always};

  auto visit(auto function) const {
    switch (kind) {
      case Kind::None: return function(NoTest());
      case Kind::LessEqual: return function(LessEqualTest<false>());
      case Kind::LessEqualAndWrite: return function(LessEqualTest<true>());
      default: return function(general);
    }
  }
};

UNDULA_KERNEL_END
