#pragma once

#include "project/yaml.h"
#include "undula/image.h"

namespace undula::project {

/// The faces in a legacy .cubemap asset, as a column: +X, -X, +Y, -Y, +Z, -Z.
Image decode_cubemap(const YamlNode& cubemap);

}  // namespace undula::project
