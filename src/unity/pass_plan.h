// Which of a shader's passes Unity's forward renderer would draw, with which light and keywords.
#pragma once

#include "render/scene_data.h"
#include "undula/description.h"
#include "unity/keywords.h"
#include "unity/shader_library.h"

namespace undula::unity {

struct PlanRequest {
  const Shader* shader = nullptr;
  Keywords keywords;
  uint32_t queue = 0;
  std::span<const Light> lights;
  uint32_t main_light = no_index;
  bool receives_shadows = true;
  ShadowCasting casting = ShadowCasting::Auto;
};

struct PlannedPass {
  Variant variant;
  const Shader* owner;  ///< The material's shader, or one that it borrows the pass from.
  PassRole role = PassRole::Color;
  uint32_t light = no_index;
  bool is_derived = false;  ///< A caster made from a forward pass, of whose state only Cull counts.
};

/// In the order of drawing.
std::vector<PlannedPass> plan_passes(const PlanRequest& request, ShaderLibrary& library);

}  // namespace undula::unity
