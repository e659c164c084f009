// A scene's lights, sky, ambient light and fog.
#include <algorithm>

#include "formats/pictures/picture.h"
#include "unity/scene/scene_import.h"
#include "unity/texture_import.h"

namespace undula::unity {
namespace {

Vec3 rgb_in(const YamlNode& color, float otherwise) {
  const Vec4 read = color.color_or({otherwise, otherwise, otherwise, 1});
  return {read.x, read.y, read.z};
}

/// A black body's glow, in linear sRGB with 1 as its largest channel. The curve is Krystek's fit
/// (1985) in the coordinates of CIE 1960.
glm::vec3 glow_at(float kelvin) {
  const float t = std::clamp(kelvin, 1000.F, 40000.F);
  const float u = (0.860117757F + t * (1.54118254e-4F + t * 1.28641212e-7F)) /
                  (1 + t * (8.42420235e-4F + t * 7.08145163e-7F));
  const float v = (0.317398726F + t * (4.22806245e-5F + t * 4.20481691e-8F)) /
                  (1 + t * (-2.89741816e-5F + t * 1.61456053e-7F));
  const glm::vec3 xyz(3 * u, 2 * v, 4 - u - 10 * v);
  const glm::mat3 to_srgb = {
      {3.2406F, -0.9689F, 0.0557F}, {-1.5372F, 1.8758F, -0.2040F}, {-0.4986F, 0.0415F, 1.0570F}};
  const glm::vec3 rgb = glm::max(to_srgb * xyz, 0.F);
  return rgb / std::max(rgb.r, std::max(rgb.g, rgb.b));
}

Vec3 light_color(const YamlNode& light, bool uses_temperature) {
  glm::vec3 color = to_glm(rgb_in(light["m_Color"], 1));
  if (!uses_temperature || !light["m_UseColorTemperature"].flag_or(false)) return color;
  const glm::vec3 glow = glow_at(light["m_ColorTemperature"].number_or(6570));
  for (int channel = 0; channel < 3; ++channel)
    color[channel] = gamma_from_linear(linear_from_gamma(color[channel]) * glow[channel]);
  return color;
}

/// `data` is URP's script on the light. Its keys changed in URP 14, and again in Unity 6.
void read_rendering_layers(const Item* data, LightDescription& light) {
  light.rendering_layers = light.shadow_rendering_layers = 1;
  if (data == nullptr) return;
  const auto bits = [&](std::string_view key, std::string_view oldest_key) {
    const YamlNode& fields = data->fields;
    return fields[concat(key, "Mask")]["m_Bits"].file_id_or(
        fields[key].file_id_or(fields[oldest_key].file_id_or(1)));
  };
  light.rendering_layers = bits("m_RenderingLayers", "m_LightLayerMask");
  light.shadow_rendering_layers = data->fields["m_CustomShadowLayers"].flag_or(false)
                                      ? bits("m_ShadowRenderingLayers", "m_ShadowLayerMask")
                                      : light.rendering_layers;
}

void add_light(const SceneImport& import, const GameObject& object, const Item& item, bool is_sun) {
  using Type = LightDescription::Type;
  constexpr std::array types = {Type::Spot, Type::Directional, Type::Point};
  constexpr size_t max_lights = 64;
  const YamlNode &fields = item.fields, &shadows = fields["m_Shadows"];
  const auto note = [&](std::string_view kind) {
    import.omissions.not_drawn(fields.place, kind, object.name);
  };
  const auto type = static_cast<size_t>(fields["m_Type"].whole_or(1));
  if (type >= types.size()) return note("area lights");
  if (import.scene.lights.size() == max_lights) return note("the lights past the 64th");

  LightDescription light = default_light(import.project, import.scene.camera);
  light.name = object.name;
  light.place = fields.place;
  light.type = types[type];
  light.transform = import.transform_of(object);
  light.color = light_color(fields, import.project.uses_color_temperature);
  light.intensity = fields["m_Intensity"].number_or(1);
  light.is_sun = is_sun && light.type == Type::Directional;
  if (light.type != Type::Directional) light.range = fields["m_Range"].number_or(10);
  if (!(light.range.value > 0)) return;
  light.spot_angle = std::clamp(fields["m_SpotAngle"].number_or(30), 1.F, 179.F);
  if (fields["m_InnerSpotAngle"].exists())
    light.inner_spot_angle =
        std::clamp(fields["m_InnerSpotAngle"].number_or(0), 0.01F, light.spot_angle.value);
  light.shadows = static_cast<LightDescription::Shadows>(std::clamp(
      shadows["m_Type"].whole_or(0), 0, static_cast<int>(import.project.softest_shadows)));
  light.shadow_strength = shadows["m_Strength"].number_or(1);
  light.layers = fields["m_CullingMask"]["m_Bits"].file_id_or(UINT32_MAX);
  if (import.project.has_rendering_layers)
    read_rendering_layers(object.find_script(urp_light_script), light);
  import.scene.lights.push_back(light);

  if (AssetReference(fields["m_Cookie"]).is_set()) note("light cookies");
  // How many other lights reach an object is not known here, so these are only the certain cases.
  enum RenderMode { Auto, Important, NotImportant };
  const int mode = fields["m_RenderMode"].whole_or(Auto);
  if (import.scene.pipeline != RenderPipeline::Urp &&
      (mode == NotImportant ||
       (mode == Auto && light.type != Type::Directional && import.project.pixel_lights == 0)))
    note("lighting by vertex, but by pixel");
}

void add_fog(const YamlNode& settings, SceneDescription& scene) {
  if (!settings["m_Fog"].flag_or(false)) return;
  scene.fog = {.mode = static_cast<FogDescription::Mode>(
                   std::clamp(settings["m_FogMode"].whole_or(3), 1, 3) - 1),
               .color = settings["m_FogColor"].color_or({0.5F, 0.5F, 0.5F, 1}),
               .density = settings["m_FogDensity"].number_or(0.01F),
               .start = settings["m_LinearFogStart"].number_or(0),
               .end = settings["m_LinearFogEnd"].number_or(300)};
}

void add_ambient(const YamlNode& settings, SceneDescription& scene) {
  enum Mode { FromSky = 0, Gradient = 1 };
  const int mode = settings["m_AmbientMode"].whole_or(FromSky);
  scene.ambient = rgb_in(settings["m_AmbientSkyColor"], 0.2F);
  scene.ambient_equator = rgb_in(settings["m_AmbientEquatorColor"], 0.1F);
  scene.ambient_ground = rgb_in(settings["m_AmbientGroundColor"], 0.05F);
  scene.ambient_intensity = settings["m_AmbientIntensity"].number_or(1);
  if (mode == Gradient) scene.ambient_mode = AmbientMode::Gradient;
  if (mode == FromSky && scene.skybox) scene.ambient_mode = AmbientMode::Sky;
}

/// A camera's own Skybox component takes the place of the scene's, for its light too.
void add_sky(const SceneImport& import, const YamlNode& settings, const GameObject* camera) {
  AssetReference material(settings["m_SkyboxMaterial"]);
  if (!settings.exists()) material = AssetReference::built_in(default_skybox_id);
  const Item* const component = camera != nullptr ? camera->find(ClassId::Skybox) : nullptr;
  if (component != nullptr) {
    const AssetReference own(component->fields["m_CustomSkybox"]);
    if (own.is_set() && own.key() != material.key())
      import.omissions.not_drawn(own.place, "the light of the scene's sky, but the camera's",
                                 camera->name);
    if (own.is_set()) material = own;
  }
  if (!material.is_set()) return;
  if (!material.is_built_in() && !import.omissions.find(import.assets, material, "the sky")) return;
  import.scene.skybox = {.material = import.add_material(material, "the sky"),
                         .place = material.place,
                         .is_visible = camera == nullptr || shows_sky(*camera)};
}

/// Shaders read it through two variables, which a scene's globals replace.
void add_reflection(const SceneImport& import, const YamlNode& settings) {
  constexpr int custom_mode = 1;
  Properties& globals = import.scene.globals;
  float intensity = settings["m_ReflectionIntensity"].number_or(1);
  if (settings["m_DefaultReflectionMode"].whole_or(0) == custom_mode) {
    const AssetReference cube(settings["m_CustomReflection"]);
    const auto path =
        cube.is_set() ? import.omissions.find(import.assets, cube, "the reflection") : std::nullopt;
    if (!path) {
      intensity = 0;
    } else if (is_importable_picture(*path)) {
      globals["unity_SpecCube0"] = import_texture(*path, cube.place);
    } else {
      import.omissions.not_drawn(cube.place, "a reflection that is not a picture file",
                                 path->filename().string());
    }
  }
  if (import.scene.color_space == ColorSpace::Linear && intensity != 1)
    intensity = linear_from_gamma(intensity);
  if (intensity != 1) globals["unity_SpecCube0_HDR"] = Vec4(intensity, 1, 0, 0);
}

/// Unity keeps a scene's lightmaps beside its lighting data, which every scene may have.
void list_baked_light(const SceneImport& import) {
  const AssetReference data(
      import.hierarchy.settings(ClassId::LightmapSettings)["m_LightingDataAsset"]);
  const auto path = import.assets.find_guid(data.guid);
  if (!path) return;
  std::error_code unreadable;
  for (const auto& entry : std::filesystem::directory_iterator(path->parent_path(), unreadable)) {
    if (entry.path().filename().string().starts_with("Lightmap-"))
      return import.omissions.not_drawn(data.place, "baked light", path->filename().string());
  }
}

}  // namespace

void add_lighting(const SceneImport& import, const GameObject* camera) {
  const Item* const render_settings = import.hierarchy.find(ClassId::RenderSettings);
  const YamlNode& settings = import.hierarchy.settings(ClassId::RenderSettings);
  const Item* const sun =
      render_settings != nullptr
          ? import.hierarchy.follow(*render_settings, link_in(settings["m_Sun"]))
          : nullptr;
  for (const GameObject& object : import.hierarchy.objects()) {
    const Item* const light = object.find(ClassId::Light);
    if (object.is_active && light != nullptr && !light->is_from_model())
      add_light(import, object, *light, light == sun);
  }
  // A prefab has no settings. It gets those of a new scene.
  if (!settings.exists() && import.scene.lights.empty()) {
    LightDescription& light =
        import.scene.lights.emplace_back(default_light(import.project, import.scene.camera));
    light.name = "sun";
    light.shadows = LightDescription::Shadows::Soft;
  }
  add_sky(import, settings, camera);
  add_ambient(settings, import.scene);
  add_fog(settings, import.scene);
  list_baked_light(import);
  add_reflection(import, settings);
}

}  // namespace undula::unity
