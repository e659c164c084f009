#include "scene/assembly/environment.h"

#include "pipelines/harmonics.h"
#include "scene/assembly/nodes.h"
#include "scene/assembly/value_writer.h"
#include "support/error.h"

namespace undula {
namespace {

constexpr size_t max_lights = 64;
constexpr int least_shadow_resolution = 32;
constexpr int max_shadow_resolution = 16384;
/// Maps up to this size are for devices, which draw them whole and have no memory for pages.
constexpr int most_whole_shadow_resolution = 512;

/// What the scene's pipeline says of all its lights.
struct LightRules {
  bool has_linear_intensity;
  bool allows_soft_shadows;
  bool has_rendering_layers;
};

pipelines::SceneLight add_light(BuiltScene& scene, const LightDescription& description,
                                const std::string& path, LightRules rules) {
  require_between(description.range, "range", 0);
  require_between(description.spot_angle, "spot_angle", 0, 180);
  require_between(description.shadow_distance, "shadow_distance", 0);
  const int resolution = description.shadow_resolution;
  if (resolution < least_shadow_resolution || resolution > max_shadow_resolution) {
    fail(description.place, "'shadow_resolution' must be from ", least_shadow_resolution, " to ",
         max_shadow_resolution);
  }

  const Light light = {.type = static_cast<LightType>(description.type),
                       .node = add_node(scene, path, description.transform, description.place),
                       .settings = add_block(scene, LightSettings()),
                       .values = add_block(scene, LightValues()),
                       .has_linear_intensity = rules.has_linear_intensity ? 1U : 0U};
#define UNDULA_WRITE(field)                                                             \
  write_value(scene, path + "." #field, light.settings, offsetof(LightSettings, field), \
              description.field)
  UNDULA_WRITE(color);
  UNDULA_WRITE(intensity);
  UNDULA_WRITE(range);
  UNDULA_WRITE(spot_angle);
  UNDULA_WRITE(shadow_distance);
  UNDULA_WRITE(shadow_strength);
#undef UNDULA_WRITE
  const uint32_t index = push(scene.lights, light);

  pipelines::SceneLight added = {
      light.type, read_values<LightSettings>(scene.values, light.settings), light.values};
  added.is_sun = description.is_sun;
  added.layers = description.layers;
  if (rules.has_rendering_layers) {
    added.rendering_layers = description.rendering_layers;
    added.shadow_rendering_layers = description.shadow_rendering_layers;
  }
  added.settings_at = light.settings;
  if (description.inner_spot_angle) {
    added.inner_spot_angle = {add_block(scene, 0.F), 1};
    write_value(scene, path + ".inner_spot_angle", added.inner_spot_angle.first, 0,
                *description.inner_spot_angle);
  }
  if (description.shadows == LightDescription::Shadows::None) return added;
  const bool is_soft =
      rules.allows_soft_shadows && description.shadows == LightDescription::Shadows::Soft;
  // A point light's six faces together take about what one map would.
  const int size = light.type == LightType::Point ? resolution / 2 : resolution;
  added.shadow_map = {.light = index,
                      .values = add_block(scene, ShadowValues()),
                      .size = static_cast<uint32_t>(size),
                      .filter_radius = is_soft ? max_shadow_filter_radius : 1,
                      .is_paged = resolution > most_whole_shadow_resolution ? 1U : 0U};
  added.shadow = push(scene.shadows, added.shadow_map);
  return added;
}

std::vector<pipelines::SceneLight> add_lights(BuiltScene& scene,
                                              std::span<const LightDescription> lights,
                                              LightRules rules) {
  if (lights.size() > max_lights)
    fail(lights[max_lights].place, "a scene can have ", max_lights, " lights");
  std::vector<pipelines::SceneLight> added;
  for (const LightDescription& light : lights)
    added.push_back(add_light(scene, light, path_of("light", light.name, added.size()), rules));
  return added;
}

/// Gives where shaders find it, in the working colour space.
template <class Color>
Range add_color(BuiltScene& scene, const std::string& name, const Animated<Color>& color) {
  const Range given = {add_block(scene, Float4{0, 0, 0, 1}), 4};
  write_value(scene, name, given.first, 0, color);
  return scene.settings.linear != 0 ? add_formulas(scene, Formula::Kind::LinearColor, given)
                                    : given;
}

/// URP tells shaders a gradient's colours whatever the light comes from.
pipelines::SceneAmbient add_ambient(BuiltScene& scene, const SceneDescription& description,
                                    bool is_urp) {
  AmbientMode mode = description.ambient_mode;
  // As in Unity, the colour stands in for a sky that is missing.
  if (mode == AmbientMode::Sky && !description.skybox) mode = AmbientMode::Color;
  if (mode == AmbientMode::Color && !is_urp) return {};
  pipelines::SceneAmbient ambient = {
      mode, add_color(scene, "render.ambient.equator", description.ambient_equator),
      add_color(scene, "render.ambient.ground", description.ambient_ground)};
  if (mode == AmbientMode::Sky)
    ambient.harmonics = append(scene.values, floats_of(pipelines::Harmonics()));
  return ambient;
}

pipelines::SceneFog add_fog(BuiltScene& scene, const FogDescription& fog) {
  const Range params = {add_block(scene, Float4()), 4};
  write_value(scene, "fog.density", params.first, offsetof(Float4, x), fog.density);
  write_value(scene, "fog.start", params.first, offsetof(Float4, y), fog.start);
  write_value(scene, "fog.end", params.first, offsetof(Float4, z), fog.end);
  return {fog.mode, add_color(scene, "fog.color", fog.color),
          add_formulas(scene, Formula::Kind::FogParams, params)};
}

}  // namespace

pipelines::Environment add_environment(BuiltScene& scene, const SceneDescription& description,
                                       RenderPipeline pipeline) {
  const bool is_urp = pipeline == RenderPipeline::Urp;
  const LightRules rules = {is_urp || description.linear_intensity,
                            !is_urp || description.urp.soft_shadows, is_urp};
  pipelines::Environment environment = {add_lights(scene, description.lights, rules),
                                        add_ambient(scene, description, is_urp)};
  if (description.fog) environment.fog = add_fog(scene, *description.fog);
  return environment;
}

void extend_default_shadow_distances(BuiltScene& scene, std::span<const LightDescription> lights,
                                     float distance) {
  for (size_t index = 0; index < lights.size(); ++index) {
    const Animated<float>& given = lights[index].shadow_distance;
    const bool is_default = given.place.file.empty() && given.keys.empty() &&
                            given.value == LightDescription().shadow_distance.value;
    if (!is_default) continue;
    auto settings = read_values<LightSettings>(scene.values, scene.lights[index].settings);
    settings.shadow_distance = std::max(settings.shadow_distance, distance);
    write_values(scene.values, scene.lights[index].settings, settings);
  }
}

}  // namespace undula
