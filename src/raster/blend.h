// Blending, in floats, with the result rounded to RGBA8 every time.
#pragma once

#include "math/color.h"
#include "raster/render_state.h"

UNDULA_KERNEL_BEGIN

[[gnu::always_inline]] inline Floats weigh(Floats value, BlendFactor factor, const Colors& source,
                                           const Colors& target, size_t channel) {
  switch (factor) {
    case BlendFactor::Zero: return 0.F;
    case BlendFactor::One: return value;
    case BlendFactor::DstColor: return value * target[channel];
    case BlendFactor::SrcColor: return value * source[channel];
    case BlendFactor::OneMinusDstColor: return value * (1.F - target[channel]);
    case BlendFactor::SrcAlpha: return value * source[3];
    case BlendFactor::OneMinusSrcColor: return value * (1.F - source[channel]);
    case BlendFactor::DstAlpha: return value * target[3];
    case BlendFactor::OneMinusDstAlpha: return value * (1.F - target[3]);
    case BlendFactor::SrcAlphaSaturate:
      return channel == 3 ? value : value * lesser(source[3], 1.F - target[3]);
    case BlendFactor::OneMinusSrcAlpha: return value * (1.F - source[3]);
  }
  return value;
}

[[gnu::always_inline]] inline Floats blend_channel(BlendEquation equation, const Colors& source,
                                                   const Colors& target, size_t channel) {
  const Floats from = weigh(source[channel], equation.source, source, target, channel);
  const Floats onto = weigh(target[channel], equation.target, source, target, channel);
  switch (equation.op) {
    case BlendOp::Add: return from + onto;
    case BlendOp::Subtract: return from - onto;
    case BlendOp::ReverseSubtract: return onto - from;
    case BlendOp::Min: return lesser(source[channel], target[channel]);
    case BlendOp::Max: return greater(source[channel], target[channel]);
  }
  return from;
}

/// `source` is between 0 and 1.
[[gnu::always_inline]] inline Words blend(BlendEquation color, BlendEquation alpha,
                                          const Colors& source, Words stored, bool srgb) {
  const Colors target = unpack_color(stored, srgb);
  return pack_color(
      {blend_channel(color, source, target, 0), blend_channel(color, source, target, 1),
       blend_channel(color, source, target, 2), blend_channel(alpha, source, target, 3)},
      srgb);
}

UNDULA_KERNEL_END
