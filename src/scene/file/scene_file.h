#pragma once

#include "scene/file/entry.h"
#include "undula/scene.h"

namespace undula {

/// Paths in the document are relative to `folder`.
SceneDescription describe_scene(const Entry& document, const std::filesystem::path& folder,
                                const LoadOptions& options);

}  // namespace undula
