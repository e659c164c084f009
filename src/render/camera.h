#pragma once

#include "render/scene_data.h"

namespace undula {

/// A scene's sRGB colour as shaders see it.
Float3 working_color(Float3 color, bool linear);

ViewValues camera_values(const CameraSettings& camera, const Matrix& pose, int32_t width,
                         int32_t height, float time, bool linear);

/// The same frame and camera, seen through other matrices.
ViewValues seen_through(const ViewValues& camera, const Matrix& view, const Matrix& projection);

/// What the two colour planes start as: the background over black, and over white.
std::array<Word, 2> clear_colors(Float4 background, bool is_transparent);

}  // namespace undula
