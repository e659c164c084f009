#pragma once

namespace undula {

inline constexpr const char* version = "0.1.0";

/// Rises whenever a release changes any pixel of any scene.
inline constexpr int pixel_revision = 1;

}  // namespace undula
