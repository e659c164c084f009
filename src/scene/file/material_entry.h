#pragma once

#include "scene/file/entry.h"
#include "undula/scene.h"

namespace undula {

MaterialDescription read_material(const Entry& entry, const std::filesystem::path& folder,
                                  const LoadOptions& options);

}  // namespace undula
