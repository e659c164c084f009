#pragma once

#include "undula/scene.h"

namespace undula {

/// A scene file, or a shader on the preview stage.
SceneDescription describe_input(const std::filesystem::path& input, const LoadOptions& options);

}  // namespace undula
