#pragma once

#include "scene/file/entry.h"
#include "undula/assets.h"

namespace undula {

/// A primitive's name, a file, or a table that describes a mesh.
MeshSource read_mesh(const Entry& entry, const std::filesystem::path& folder);

}  // namespace undula
