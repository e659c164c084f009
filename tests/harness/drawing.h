// Small scenes for tests. What fails throws Error, which doctest reports.
#pragma once

#include <array>

#include "undula/renderer.h"

namespace undula::test {

using Rgba = std::array<int, 4>;

/// A shader of one pass. `body` is the inside of `float4 frag(v2f i)`, where i has `pos` and `uv`.
std::string fragment_shader(std::string_view body, std::string_view globals = "",
                            std::string_view state = "");

/// One quad that fills the frame, with the material "main". The camera is orthographic, at z = -1,
/// and sees x and y from -0.5 to 0.5.
SceneDescription quad_scene(std::string shader_text, int size = 16);

Image draw(const SceneDescription& description, const RendererOptions& options = {.threads = 1});

/// From the top left.
Rgba pixel(const Image& image, int x, int y);

/// The error that building or drawing the scene gives, as it is printed. Empty if there is none.
std::string error_of(const SceneDescription& description);

}  // namespace undula::test
