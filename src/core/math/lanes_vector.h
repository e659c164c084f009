// Lanes on Highway's vectors; lanes_scalar.h says what each operation means. Include lanes.h.
#pragma once

#define HWY_IS_DEBUG_BUILD \
  0  // Its assertions would need its library, and only its headers are used.
#include <hwy/highway.h>

#include <array>
#include <cstring>

#include "core/math/word.h"

// The instruction set is switched on between these, not by compiler flags: inline functions from
// other headers are shared by the whole program and must run on any CPU.
#define UNDULA_KERNEL_BEGIN \
  HWY_BEFORE_NAMESPACE();   \
  namespace undula::UNDULA_ISA {
#define UNDULA_KERNEL_END \
  }                       \
  HWY_AFTER_NAMESPACE();
#define UNDULA_INLINE_LAMBDA __attribute__((always_inline)) HWY_ATTR

UNDULA_KERNEL_BEGIN

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr const char* isa_name = HWY_STR(UNDULA_ISA);
inline constexpr hn::ScalableTag<float> float_tag;
inline constexpr hn::ScalableTag<uint32_t> word_tag;
inline constexpr hn::ScalableTag<int32_t> int_tag;
inline constexpr uint32_t lane_count = hn::MaxLanes(hn::ScalableTag<float>());

struct Floats {
  using Raw = hn::Vec<hn::ScalableTag<float>>;
  Raw raw;

  Floats() = default;
  HWY_INLINE Floats(Raw lanes) : raw(lanes) {}
  HWY_INLINE Floats(float each) : raw(hn::Set(float_tag, each)) {}
};

// WebAssembly's vectors have no alignment of their own.
struct alignas(lane_count * sizeof(Word)) Words {
  using Raw = hn::Vec<hn::ScalableTag<uint32_t>>;
  Raw raw;

  Words() = default;
  HWY_INLINE Words(Raw lanes) : raw(lanes) {}
  HWY_INLINE Words(Word each) : raw(hn::Set(word_tag, each)) {}
};

struct Mask {
  hn::Mask<hn::ScalableTag<uint32_t>> raw;
};

HWY_INLINE auto signed_lanes(Words x) { return hn::BitCast(int_tag, x.raw); }
HWY_INLINE Mask as_mask(auto raw) { return {hn::RebindMask(word_tag, raw)}; }

HWY_INLINE Floats operator+(Floats a, Floats b) { return hn::Add(a.raw, b.raw); }
HWY_INLINE Floats operator-(Floats a, Floats b) { return hn::Sub(a.raw, b.raw); }
HWY_INLINE Floats operator*(Floats a, Floats b) { return hn::Mul(a.raw, b.raw); }
HWY_INLINE Floats operator/(Floats a, Floats b) { return hn::Div(a.raw, b.raw); }
HWY_INLINE Floats operator-(Floats x) { return hn::Neg(x.raw); }
HWY_INLINE Mask operator<(Floats a, Floats b) { return as_mask(hn::Lt(a.raw, b.raw)); }
HWY_INLINE Mask operator<=(Floats a, Floats b) { return as_mask(hn::Le(a.raw, b.raw)); }
HWY_INLINE Mask operator>(Floats a, Floats b) { return b < a; }
HWY_INLINE Mask operator>=(Floats a, Floats b) { return b <= a; }
HWY_INLINE Mask operator==(Floats a, Floats b) { return as_mask(hn::Eq(a.raw, b.raw)); }

HWY_INLINE Words operator+(Words a, Words b) { return hn::Add(a.raw, b.raw); }
HWY_INLINE Words operator-(Words a, Words b) { return hn::Sub(a.raw, b.raw); }
HWY_INLINE Words operator*(Words a, Words b) { return hn::Mul(a.raw, b.raw); }
HWY_INLINE Words operator&(Words a, Words b) { return hn::And(a.raw, b.raw); }
HWY_INLINE Words operator|(Words a, Words b) { return hn::Or(a.raw, b.raw); }
HWY_INLINE Words operator^(Words a, Words b) { return hn::Xor(a.raw, b.raw); }
HWY_INLINE Words operator~(Words x) { return hn::Not(x.raw); }
HWY_INLINE Words operator<<(Words x, int count) { return hn::ShiftLeftSame(x.raw, count); }
HWY_INLINE Words operator>>(Words x, int count) { return hn::ShiftRightSame(x.raw, count); }
HWY_INLINE Words operator<<(Words x, Words count) { return hn::Shl(x.raw, count.raw); }
HWY_INLINE Words operator>>(Words x, Words count) { return hn::Shr(x.raw, count.raw); }
HWY_INLINE Mask operator==(Words a, Words b) { return {hn::Eq(a.raw, b.raw)}; }

HWY_INLINE Mask operator&(Mask a, Mask b) { return {hn::And(a.raw, b.raw)}; }
HWY_INLINE Mask operator|(Mask a, Mask b) { return {hn::Or(a.raw, b.raw)}; }
HWY_INLINE Mask operator!(Mask mask) { return {hn::Not(mask.raw)}; }

HWY_INLINE Words as_words(Floats x) { return hn::BitCast(word_tag, x.raw); }
HWY_INLINE Floats as_floats(Words x) { return hn::BitCast(float_tag, x.raw); }
HWY_INLINE Words mask_words(Mask mask) { return hn::VecFromMask(word_tag, mask.raw); }
HWY_INLINE Floats to_floats(Words x) { return hn::ConvertTo(float_tag, signed_lanes(x)); }

// Highway's conversions spend instructions on values out of range, which callers rule out.
HWY_INLINE Words truncate(Floats x) {
  using Integers [[gnu::vector_size(sizeof(Floats))]] = int32_t;
  using Reals [[gnu::vector_size(sizeof(Floats))]] = float;
  const Integers whole = __builtin_convertvector(reinterpret_cast<Reals>(x.raw.raw), Integers);
  return Words::Raw{reinterpret_cast<decltype(Words::Raw::raw)>(whole)};
}

HWY_INLINE Words float_to_int(Floats x) {
#if HWY_TARGET == HWY_AVX2  // What does not fit gives the least integer.
  const Words whole = Words::Raw{_mm256_cvttps_epi32(x.raw.raw)};
  return (whole ^ mask_words(x >= 0x1p31F)) & mask_words(as_mask(hn::Eq(x.raw, x.raw)));
#else
  const auto number = hn::IfThenElseZero(hn::Eq(x.raw, x.raw), x.raw);
  return hn::BitCast(word_tag, hn::ConvertTo(int_tag, number));
#endif
}

HWY_INLINE bool any(Mask mask) { return !hn::AllFalse(word_tag, mask.raw); }
HWY_INLINE bool all(Mask mask) { return hn::AllTrue(word_tag, mask.raw); }
HWY_INLINE uint32_t mask_bits(Mask mask) {
#if HWY_TARGET == HWY_AVX3
  return mask.raw.raw;
#else
  std::array<uint8_t, 8> bytes{};
  hn::StoreMaskBits(word_tag, mask.raw, bytes.data());
  return bytes[0];
#endif
}
HWY_INLINE Mask bits_mask(uint32_t bits) {
  const auto bytes = std::bit_cast<std::array<uint8_t, 8>>(uint64_t{bits});
  return {hn::LoadMaskBits(word_tag, bytes.data())};
}
HWY_INLINE Words select(Mask mask, Words yes, Words no) {
  return hn::IfThenElse(mask.raw, yes.raw, no.raw);
}
HWY_INLINE Floats select(Mask mask, Floats yes, Floats no) {
  return hn::IfThenElse(hn::RebindMask(float_tag, mask.raw), yes.raw, no.raw);
}

#if HWY_ARCH_X86  // Only there do Min and Max treat NaN and zeros as the comparison does.
HWY_INLINE Floats lesser(Floats a, Floats b) { return hn::Min(a.raw, b.raw); }
HWY_INLINE Floats greater(Floats a, Floats b) { return hn::Max(a.raw, b.raw); }
#else
HWY_INLINE Floats lesser(Floats a, Floats b) { return select(a < b, a, b); }
HWY_INLINE Floats greater(Floats a, Floats b) { return select(a > b, a, b); }
#endif
HWY_INLINE Words nearest_integer(Floats x) {
#if HWY_TARGET == HWY_AVX3
  return Words::Raw{_mm512_cvtps_epi32(x.raw.raw)};
#elif HWY_TARGET == HWY_AVX2
  return Words::Raw{_mm256_cvtps_epi32(x.raw.raw)};
#else
  return as_words(x + 0x1.8p23F) - std::bit_cast<Word>(0x1.8p23F);
#endif
}
HWY_INLINE Floats abs(Floats x) { return hn::Abs(x.raw); }
HWY_INLINE Floats sqrt(Floats x) { return hn::Sqrt(x.raw); }
HWY_INLINE Floats floor(Floats x) { return Floats(hn::Floor(x.raw)) + 0.F; }
HWY_INLINE Floats fraction(Floats x) { return x - hn::Floor(x.raw); }

HWY_INLINE Mask less_signed(Words a, Words b) {
  return as_mask(hn::Lt(signed_lanes(a), signed_lanes(b)));
}
HWY_INLINE Words min_signed(Words a, Words b) {
  return hn::BitCast(word_tag, hn::Min(signed_lanes(a), signed_lanes(b)));
}
HWY_INLINE Words max_signed(Words a, Words b) {
  return hn::BitCast(word_tag, hn::Max(signed_lanes(a), signed_lanes(b)));
}
HWY_INLINE Mask is_negative(Words x) { return less_signed(x, 0U); }
HWY_INLINE uint32_t sign_bits(Words x) {
  // Only x86 makes its bits from the top of each lane alone.
  return mask_bits(HWY_ARCH_X86 ? Mask{hn::MaskFromVec(x.raw)} : is_negative(x));
}
HWY_INLINE Words choose(Words condition, Words yes, Words no) {
#if HWY_TARGET == HWY_AVX3
  return (condition & yes) | (~condition & no);
#else
  return as_words(hn::IfThenElse(hn::MaskFromVec(as_floats(condition).raw), as_floats(yes).raw,
                                 as_floats(no).raw));
#endif
}
HWY_INLINE Words shift_right_signed(Words x, Words count) {
  return hn::BitCast(word_tag, hn::Shr(signed_lanes(x), signed_lanes(count)));
}

inline constexpr hn::ScalableTag<uint16_t> half_tag;
HWY_INLINE auto half_lanes(Words pairs) { return hn::BitCast(half_tag, pairs.raw); }
HWY_INLINE Words as_pairs(auto halves) { return hn::BitCast(word_tag, halves); }

HWY_INLINE Words low_halves(Words a, Words b) {
  return as_pairs(hn::OddEven(half_lanes(b << 16), half_lanes(a)));
}
HWY_INLINE Words high_halves(Words a, Words b) {
  return as_pairs(hn::OddEven(half_lanes(b), half_lanes(a >> 16)));
}
HWY_INLINE Words low_bytes(Words pairs) { return pairs & 0x00FF00FFU; }
HWY_INLINE Words high_bytes(Words pairs) { return as_pairs(hn::ShiftRight<8>(half_lanes(pairs))); }

HWY_INLINE Words bytes_to_top(Words pairs) { return as_pairs(hn::ShiftLeft<8>(half_lanes(pairs))); }

HWY_INLINE Words pair_weight(Words weight) { return weight | weight << 16; }
HWY_INLINE Words byte_as_weight(Words x) {
  constexpr uint8_t none = 0x80;
  alignas(16) static constexpr std::array<uint8_t, 16> places = {
      0, none, 0, none, 4, none, 4, none, 8, none, 8, none, 12, none, 12, none};
  const hn::ScalableTag<uint8_t> bytes;
  return hn::BitCast(word_tag, hn::TableLookupBytesOr0(hn::BitCast(bytes, x.raw),
                                                       hn::LoadDup128(bytes, places.data())));
}
HWY_INLINE Words scale_pairs(Words pairs, Words weight) {
  return as_pairs(hn::Mul(half_lanes(pairs), half_lanes(weight)));
}
HWY_INLINE Words multiply_fraction_pairs(Words a, Words b) {
  return as_pairs(hn::MulHigh(half_lanes(a), half_lanes(b)));
}
HWY_INLINE Words subtract_pairs_to_zero(Words a, Words b) {
  return as_pairs(hn::SaturatedSub(half_lanes(a), half_lanes(b)));
}
HWY_INLINE Words dot_pairs(Words a, Words b) {
#if HWY_TARGET == HWY_AVX3
  return Words::Raw{_mm512_madd_epi16(a.raw.raw, b.raw.raw)};
#elif HWY_TARGET == HWY_AVX2
  return Words::Raw{_mm256_madd_epi16(a.raw.raw, b.raw.raw)};
#else
  return (a & 0xFFFFU) * (b & 0xFFFFU) + (a >> 16) * (b >> 16);
#endif
}
HWY_INLINE Words multiply_short(Words a, Words b) {
  return lane_count > 4 ? dot_pairs(a, b) : a * b;
}

HWY_INLINE Words lane_indices() { return hn::Iota(word_tag, 0); }
HWY_INLINE Word first_lane(Words x) { return hn::GetLane(x.raw); }
HWY_INLINE Words load_words(const Word* from) { return hn::LoadU(word_tag, from); }
HWY_INLINE void store(Word* to, Words value) { hn::StoreU(value.raw, word_tag, to); }

HWY_INLINE Words gather(const Word* table, Words index) {
  return hn::GatherIndex(word_tag, table, signed_lanes(index));
}
HWY_INLINE Words gather_nearby(const Word* table, Words index) {
  return hn::TableLookupLanes(load_words(table).raw, hn::IndicesFromVec(word_tag, index.raw));
}

/// Swaps the rows and columns of each 128-bit block.
HWY_INLINE std::array<Words, 4> transpose_blocks(const std::array<Words, 4>& rows) {
  const hn::ScalableTag<uint64_t> pairs;
  const auto low01 = hn::BitCast(pairs, hn::InterleaveLower(word_tag, rows[0].raw, rows[1].raw));
  const auto low23 = hn::BitCast(pairs, hn::InterleaveLower(word_tag, rows[2].raw, rows[3].raw));
  const auto high01 = hn::BitCast(pairs, hn::InterleaveUpper(word_tag, rows[0].raw, rows[1].raw));
  const auto high23 = hn::BitCast(pairs, hn::InterleaveUpper(word_tag, rows[2].raw, rows[3].raw));
  return {hn::BitCast(word_tag, hn::InterleaveLower(pairs, low01, low23)),
          hn::BitCast(word_tag, hn::InterleaveUpper(pairs, low01, low23)),
          hn::BitCast(word_tag, hn::InterleaveLower(pairs, high01, high23)),
          hn::BitCast(word_tag, hn::InterleaveUpper(pairs, high01, high23))};
}

/// A block of 128 bits from every fourth offset, which counts `step` elements at a time. Such loads
/// and a few shuffles take less time than a gather instruction does. The offsets are read one by
/// one, so they had best be in memory already.
template <ptrdiff_t step, class Tag, class Element>
HWY_INLINE auto load_blocks(Tag tag, const Element* table, const Word* offsets, ptrdiff_t shift) {
  if constexpr (hn::MaxLanes(Tag()) == 4) {
    const hn::Repartition<Element, Tag> elements;
    // A record's index is never negative. Told so, GCC shares its address between two tables.
    const ptrdiff_t index = step == 1 ? *offsets + shift : static_cast<Word>(*offsets + shift);
    return hn::BitCast(tag, hn::LoadU(elements, table + step * index));
  } else {
    const hn::Half<Tag> half;
    return hn::Combine(tag, load_blocks<step>(half, table, offsets + hn::MaxLanes(half), shift),
                       load_blocks<step>(half, table, offsets, shift));
  }
}

template <ptrdiff_t step = 1, class Element>
HWY_INLINE std::array<Words, 4> gather_blocks(const Element* table, const Word* offsets,
                                              ptrdiff_t shift = 0) {
  return transpose_blocks({load_blocks<step>(word_tag, table, offsets, shift),
                           load_blocks<step>(word_tag, table, offsets + 1, shift),
                           load_blocks<step>(word_tag, table, offsets + 2, shift),
                           load_blocks<step>(word_tag, table, offsets + 3, shift)});
}

HWY_INLINE std::array<Words, 4> gather_records(const Word* table, const Word* indices,
                                               ptrdiff_t shift) {
  return gather_blocks<4>(table, indices, shift);
}
HWY_INLINE std::array<Words, 4> gather_quads(const Word* table, const Word* offsets) {
  return gather_blocks(table, offsets);
}
HWY_INLINE std::array<Words, 2> gather_first_pairs(const Word* table, const Word* offsets) {
  std::array<Words, 4> quads = gather_blocks(table, offsets);
  return {quads[0], quads[1]};
}
HWY_INLINE std::array<Words, 2> gather_last_pairs(const Word* table, const Word* offsets) {
  std::array<Words, 4> quads = gather_blocks(table, offsets, -2);
  return {quads[2], quads[3]};
}
HWY_INLINE Words gather_halves(const uint16_t* table, const Word* offsets) {
  return gather_blocks(table, offsets)[0];
}

/// Calls `visit` with the number of every fourth lane from `first` on, and a block.
template <class Tag>
HWY_INLINE void for_each_block(Tag, hn::Vec<Tag> blocks, size_t first, auto visit) {
  if constexpr (hn::MaxLanes(Tag()) == 4) {
    visit(first, blocks);
  } else {
    const hn::Half<Tag> half;
    for_each_block(half, hn::LowerHalf(half, blocks), first, visit);
    for_each_block(half, hn::UpperHalf(half, blocks), first + hn::MaxLanes(half), visit);
  }
}

/// Calls `visit` with each lane's number and its four corners, in the order of the lanes.
HWY_INLINE void for_each_quad(const std::array<Words, 4>& corners, auto visit) {
  const std::array<Words, 4> transposed = transpose_blocks(corners);
  // std::array could not inline the constructor, which has a target of its own.
  hn::Vec<hn::FixedTag<uint32_t, 4>> quads[lane_count];
  const auto keep = [&](size_t lane, auto quad) HWY_ATTR { quads[lane] = quad; };
#pragma GCC unroll 4
  for (size_t index = 0; index < 4; ++index)
    for_each_block(word_tag, transposed[index].raw, index, keep);
#pragma GCC unroll 16
  for (size_t lane = 0; lane < lane_count; ++lane) visit(lane, quads[lane]);
}

UNDULA_KERNEL_END
