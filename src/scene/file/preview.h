// The stage that a shader or a material is shown on when there is no scene.
#pragma once

#include "undula/scene.h"

namespace undula {

/// The material and its object are both named "preview". Paths in overrides are relative to the
/// working folder.
SceneDescription describe_preview(const std::filesystem::path& input, const LoadOptions& options);

}  // namespace undula
