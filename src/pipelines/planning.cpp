#include "pipelines/planning.h"

#include "pipelines/builtin/engine_variables.h"
#include "pipelines/subshaders.h"

namespace undula::pipelines {

bool has_shortcut(const ShaderPass& pass, std::string_view start, std::string_view unless) {
  return std::ranges::any_of(pass.program->pragmas, [&](const compiler::Command& each) {
    return each.name.text.starts_with(start) &&
           std::ranges::count(each.arguments, unless, &compiler::Token::text) == 0;
  });
}

void define(PlannedPass& planned, std::string_view keyword) {
  std::vector<std::string>& defines = planned.variant.defines;
  if (!keyword.empty() && std::ranges::count(defines, keyword) == 0) defines.emplace_back(keyword);
}

uint32_t brightest_directional(std::span<const SceneLight> lights, Layer layer) {
  constexpr Float3 luminance_weights = {0.3F, 0.59F, 0.11F};
  uint32_t brightest = no_index;
  float most = -Box::huge;
  for (uint32_t index = 0; index < lights.size(); ++index) {
    const SceneLight& light = lights[index];
    const float brightness =
        dot(light.settings.color, luminance_weights) * light.settings.intensity;
    if (light.type != LightType::Directional || !light.reaches(layer) || brightness <= most)
      continue;
    brightest = index;
    most = brightness;
  }
  return brightest;
}

uint32_t sun_among(std::span<const SceneLight> lights) {
  const auto named = std::ranges::find_if(lights, [](const SceneLight& light) {
    return light.is_sun && light.type == LightType::Directional;
  });
  return named != lights.end() ? static_cast<uint32_t>(named - lights.begin())
                               : brightest_directional(lights);
}

MaterialPlan place_in_queue(const MaterialRequest& material) {
  // Ranks are twice the queues, which leaves room for the sky.
  if (material.is_sky) return {2 * last_opaque_queue + 1, DepthOrder::FarFirst};
  const bool is_opaque = material.queue <= last_opaque_queue;
  return {2 * material.queue, is_opaque ? DepthOrder::NearFirst : DepthOrder::FarFirst};
}

bool is_in_depth_textures(const MaterialRequest& material) {
  return !material.is_sky && material.queue <= last_opaque_queue;
}

PlannedPass grab_pass(const MaterialRequest& material, const ShaderPass& pass) {
  return {.variant = {material.shader, &pass}, .owner = material.shader, .label = "GrabPass"};
}

PlannedPass plan_pass(const MaterialRequest& material, const Shader& owner,
                      const compiler::SubShader& subshader, const ShaderPass& pass,
                      const Environment& environment, Keywords keywords) {
  // By AmbientMode. See UndulaHarmonics.cginc.
  constexpr std::array ambient_macros = {"", "#define UNDULA_GRADIENT_AMBIENT\n",
                                         "#define UNDULA_SKY_AMBIENT\n"};
  require_support(pass);
  keywords.insert(material.keywords.begin(), material.keywords.end());
  std::string label = concat("pass ", &pass - subshader.passes.data());
  if (!pass.name.empty()) label += concat(" \"", pass.name, "\"");
  if (&owner != material.shader) label += concat(" of ", owner.name.unquoted());
  return {.variant = {.shader = material.shader,
                      .pass = &pass,
                      .defines = choose_keywords(*pass.program, keywords),
                      .engine_uniforms = &engine_uniforms(LightSource::View),
                      .macros = environment.macros +
                                ambient_macros[static_cast<size_t>(environment.ambient.mode)]},
          .owner = &owner,
          .label = label,
          .layer = material.layer,
          .bounds = material.bounds};
}

PlannedPass pass_in_fog(const MaterialRequest& material, const compiler::SubShader& subshader,
                        const ShaderPass& pass, Keywords keywords, const Environment& environment) {
  constexpr std::array fog_keywords = {"FOG_LINEAR", "FOG_EXP", "FOG_EXP2"};
  const bool has_fog = environment.fog && !material.is_sky;
  const std::string fog = has_fog ? fog_keywords[static_cast<size_t>(environment.fog->mode)] : "";
  keywords.insert(fog);
  PlannedPass planned =
      plan_pass(material, *material.shader, subshader, pass, environment, std::move(keywords));
  if (has_shortcut(pass, "multi_compile_fog")) define(planned, fog);
  return planned;
}

compiler::FragmentUse depth_use(const ShaderPass& pass) {
  const auto alpha_to_mask = pass.state.find(compiler::StateField::AlphaToMask);
  const bool cuts = alpha_to_mask != pass.state.end() && alpha_to_mask->second.number != 0;
  return cuts ? compiler::FragmentUse::DepthOfOpaque : compiler::FragmentUse::Depth;
}

PlannedPass as_caster(PlannedPass planned) {
  planned.variant.use = depth_use(*planned.variant.pass);
  planned.variant.engine_uniforms = &engine_uniforms(LightSource::View);
  planned.state_rule = StateRule::CullOnly;
  planned.label += ", as a caster";
  return planned;
}

PicturePlan with_shadow_maps(const CameraRequest& request, DrawSet colors,
                             std::span<const SceneLight* const> lights, Pipeline& pipeline) {
  constexpr size_t color_set = 0, caster_set = 1;
  PicturePlan plan = {{std::move(colors)}};
  if (!lights.empty()) {
    plan.draw_sets.push_back(
        plan_each(request, [&](const auto& each) { return pipeline.plan_shadow(each); }));
  }
  for (const SceneLight* light : lights) {
    const uint32_t casters = light->shadow_rendering_layers;
    const bool has_mask = (light->layers & casters) != UINT32_MAX;
    plan.passes.push_back({shadow_pass(light->shadow_map, light->shadow, request.picture.camera),
                           has_mask ? plan.draw_sets.size() : caster_set});
    if (!has_mask) continue;
    plan.draw_sets.push_back(plan_each(request, [&](const MaterialRequest& each) {
      const bool is_caster = casters == UINT32_MAX || (casters & each.rendering_layers) != 0;
      return is_caster && light->reaches(each.layer) ? pipeline.plan_shadow(each) : MaterialPlan();
    }));
  }
  plan.passes.push_back({request.picture, color_set});
  return plan;
}

}  // namespace undula::pipelines
