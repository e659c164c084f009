#pragma once

#include "scene/built_scene.h"
#include "undula/description.h"

namespace undula {

/// Adds the camera, and the view of all objects through it.
void add_views(BuiltScene& scene, const SceneDescription& description);

}  // namespace undula
