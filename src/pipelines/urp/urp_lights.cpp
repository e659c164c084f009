#include "pipelines/urp/urp_lights.h"

#include "pipelines/builtin/engine_variables.h"
#include "pipelines/planning.h"

namespace undula::pipelines {
namespace {

using LightMode = UrpSettings::AdditionalLights;

Range setting_of(const SceneLight& light, size_t byte_offset) {
  return {light.settings_at + static_cast<uint32_t>(byte_offset / sizeof(float)), 1};
}

/// `name` is without the light's number.
Pipeline::EngineValues values_of(const SceneLight& light, std::string_view name) {
  if (name == "undula_SpotAngle") return setting_of(light, offsetof(LightSettings, spot_angle));
  if (name == "undula_ShadowDistance")
    return setting_of(light, offsetof(LightSettings, shadow_distance));
  if (name == "undula_InnerSpotAngle") {
    if (light.inner_spot_angle.count == 0) return Float4{-1, 0, 0, 0};
    return light.inner_spot_angle;
  }
  // The rest hold what the built-in pipeline's variables for its one light do.
  static const std::map<std::string_view, std::string_view> built_in_names = {
      {"undula_LightPosition", "_WorldSpaceLightPos0"},
      {"undula_LightColor", "_LightColor0"},
      {"undula_LightRange", "_LightPositionRange"},
      {"undula_WorldToLight", "unity_WorldToLight"}};
  const auto other = built_in_names.find(name);
  return engine_values(other != built_in_names.end() ? other->second : name, &light, {});
}

}  // namespace

UrpLights::UrpLights(const Environment& environment, const UrpSettings& settings)
    : settings_(settings) {
  const uint32_t sun = sun_among(environment.lights);
  if (sun != no_index) main_ = &environment.lights[sun];
  const bool is_per_pixel = settings.additional_lights == LightMode::PerPixel ||
                            settings.additional_lights == LightMode::ForwardPlus;
  for (const SceneLight& light : environment.lights) {
    const bool is_main = &light == main_;
    has_rendering_layers_ |= light.rendering_layers != UINT32_MAX;
    if (!is_main && settings.additional_lights != LightMode::Off) additional_.push_back(&light);
    const bool may_cast = is_main ? settings.main_light_shadows
                                  : settings.additional_light_shadows && is_per_pixel &&
                                        light.type != LightType::Directional;
    if (may_cast && light.has_shadow()) shadowed_.push_back(&light);
  }
}

std::string UrpLights::macros() const {
  constexpr std::array type_names = {"Directional", "Point", "Spot"};
  std::string lights, shadows, layers;
  for (size_t index = 0; index < additional_.size(); ++index) {
    const SceneLight* const light = additional_[index];
    const std::string entry =
        concat(" EACH(", index, ", ", type_names[static_cast<size_t>(light->type)], ")");
    lights += entry;
    layers += concat(" ", light->rendering_layers, "u,");
    if (has_shadow(light)) shadows += entry;
  }
  return concat("#define UNDULA_ADDITIONAL_LIGHT_COUNT ", additional_.size(),
                "\n#define UNDULA_ADDITIONAL_LIGHTS(EACH)", lights,
                "\n#define UNDULA_ADDITIONAL_SHADOWS(EACH)", shadows,
                "\n#define UNDULA_ADDITIONAL_LAYERS", layers, "\n#define UNDULA_MAIN_LAYERS ",
                main_ != nullptr ? main_->rendering_layers : UINT32_MAX, "u\n",
                has_shadow(main_) ? "#define UNDULA_MAIN_SHADOW\n" : "");
}

Keywords UrpLights::keywords(bool takes_shadows) const {
  Keywords keywords;
  const bool is_per_vertex = settings_.additional_lights == LightMode::PerVertex;
  if (!additional_.empty())
    keywords.emplace(is_per_vertex ? "_ADDITIONAL_LIGHTS_VERTEX" : "_ADDITIONAL_LIGHTS");
  if (has_rendering_layers_) keywords.emplace("_LIGHT_LAYERS");
  if (!takes_shadows) return keywords;
  for (const SceneLight* light : shadowed_) {
    if (light->shadow_map.filter_radius > 1) keywords.emplace("_SHADOWS_SOFT");
    if (light != main_) keywords.emplace("_ADDITIONAL_LIGHT_SHADOWS");
  }
  if (!has_shadow(main_)) return keywords;
  // From Unity 2021 on, the keyword for cascades is set in place of the other, and not beside it.
  const bool has_cascades = settings_.shadow_cascades > 1;
  if (has_cascades) keywords.emplace("_MAIN_LIGHT_SHADOWS_CASCADE");
  if (!has_cascades || settings_.unity_version[0] < 2021) keywords.emplace("_MAIN_LIGHT_SHADOWS");
  return keywords;
}

bool UrpLights::needs_only_clusters(const compiler::ShaderProgram& program) const {
  return settings_.additional_lights == LightMode::ForwardPlus &&
         std::ranges::any_of(choose_keywords(program, {"_FORWARD_PLUS", "_CLUSTER_LIGHT_LOOP"}),
                             [](const std::string& each) {
                               return each == "_FORWARD_PLUS" || each == "_CLUSTER_LIGHT_LOOP";
                             });
}

bool UrpLights::passes_over(const SceneLight* light, Layer layer) const {
  return light != nullptr && !light->reaches(layer) &&
         settings_.additional_lights != LightMode::ForwardPlus;
}

Pipeline::EngineValues UrpLights::find_values(std::string_view name, Layer layer) const {
  if (name == "_MainLightPosition") {
    if (main_ == nullptr) return Float4{0, 0, 1, 0};
    return values_of(*main_, "undula_LightPosition");
  }
  if (name == "_MainLightColor" && main_ != nullptr) return values_of(*main_, "undula_LightColor");
  const SceneLight* const light = named_by(name);
  if (light == nullptr) return {};
  if (name.starts_with("undula_LightColor") && passes_over(light, layer)) return Float4();
  return values_of(*light, name.substr(0, name.rfind('_')));
}

uint32_t UrpLights::find_shadow(std::string_view name) const {
  const SceneLight* const light = named_by(name);
  return has_shadow(light) ? light->shadow : no_index;
}

bool UrpLights::has_shadow(const SceneLight* light) const {
  return std::ranges::count(shadowed_, light) > 0;
}

const SceneLight* UrpLights::named_by(std::string_view name) const {
  if (!name.starts_with("undula_")) return nullptr;
  if (name.ends_with("_Main")) return main_;
  for (size_t index = 0; index < additional_.size(); ++index) {
    if (name.ends_with(concat("_", index))) return additional_[index];
  }
  return nullptr;
}

const std::vector<compiler::EngineUniform>& urp_caster_uniforms() {
  static const std::vector<compiler::EngineUniform> uniforms = [] {
    std::vector<compiler::EngineUniform> all = engine_uniforms(LightSource::View);
    compiler::EngineUniform light =
        *std::ranges::find(all, "_WorldSpaceLightPos0", &compiler::EngineUniform::name);
    for (const std::string_view name : {"_LightDirection", "_LightPosition"}) {
      light.name = name;
      all.push_back(light);
    }
    return all;
  }();
  return uniforms;
}

}  // namespace undula::pipelines
