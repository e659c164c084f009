// The stage that a shader is shown on when there is no scene.
#pragma once

#include "scene/file/entry.h"
#include "undula/description.h"

namespace undula {

/// The shader's material and its object are both named "preview". Paths are relative to the working
/// folder.
Entry preview_stage(const std::filesystem::path& shader, const std::string& mesh);

/// Gives the preview's _MainTex a pattern, if the shader has one and nothing has set it.
void add_test_pattern(SceneDescription& stage);

}  // namespace undula
