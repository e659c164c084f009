#pragma once

#include "scene/file/entry.h"
#include "undula/scene.h"

namespace undula {

/// Paths in the document are relative to `folder`.
SceneDescription describe_scene(const Entry& document, const std::filesystem::path& folder);

/// A scene file, or a shader on the preview stage.
SceneDescription describe_input(const std::filesystem::path& path, const LoadOptions& options);

}  // namespace undula
