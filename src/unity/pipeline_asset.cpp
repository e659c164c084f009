#include "unity/pipeline_asset.h"

#include "support/text.h"
#include "unity/assets.h"

namespace undula::unity {
namespace {

constexpr std::string_view urp_asset_script = "bf2edee5c58d82540a51f03df9d42094";
constexpr std::string_view universal_renderer_script = "de640fe3d0db1804a85f9fc8f5cadab6";

bool has_script(const YamlNode& object, std::string_view guid) {
  return object["m_Script"]["guid"].text == guid;
}

void refuse_pipeline(const Place& place, std::string_view what, ProjectSettings& settings) {
  settings.unsupported_pipeline = {
      .place = place,
      .message = concat(what,
                        " is not supported; to draw with URP's forward renderer all the "
                        "same, set render.pipeline to \"urp\"")};
}

void read_renderer(const YamlNode& renderer, const AssetDatabase& assets,
                   ProjectSettings& settings) {
  if (!has_script(renderer, universal_renderer_script))
    return refuse_pipeline(renderer.place, "the 2D renderer, or one of a project's own,", settings);
  enum RenderingMode : uint8_t { Forward, Deferred, ForwardPlus, DeferredPlus };
  const YamlNode& mode = renderer["m_RenderingMode"];
  if (mode.whole_or(Forward) == Deferred || mode.whole_or(Forward) == DeferredPlus)
    refuse_pipeline(mode.place, "deferred rendering", settings);
  if (mode.whole_or(Forward) == ForwardPlus)
    settings.urp.additional_lights = UrpSettings::AdditionalLights::ForwardPlus;
  settings.has_post_processing = renderer["postProcessData"]["fileID"].file_id_or(1) != 0;
  settings.renderer_layers = renderer["m_OpaqueLayerMask"]["m_Bits"].file_id_or(UINT32_MAX) &
                             renderer["m_TransparentLayerMask"]["m_Bits"].file_id_or(UINT32_MAX);

  for (const YamlNode& item : renderer["m_RendererFeatures"].children) {
    const AssetReference reference(item);
    // A feature whose script is gone leaves a reference to nothing.
    if (!reference.guid.empty() ||
        load_yaml(item.place.file, item.place)->find(reference.file_id) == nullptr)
      continue;
    const YamlNode feature = *assets.read_object(reference, "MonoBehaviour");
    if (feature["m_Active"].whole_or(1) != 0)
      settings.urp.renderer_features.emplace_back(feature["m_Name"].text, feature.place);
  }
}

/// Unity 6 moved the default profile into a list of objects of many classes.
void read_global_settings(const YamlNode& graphics, const AssetDatabase& assets,
                          ProjectSettings& settings) {
  const AssetReference reference(
      graphics["m_RenderPipelineGlobalSettingsMap"]
              ["UnityEngine.Rendering.Universal.UniversalRenderPipeline"]);
  const auto global =
      reference.is_set() ? assets.read_object(reference, "MonoBehaviour") : std::nullopt;
  if (!global) return;
  AssetReference profile((*global)["m_DefaultVolumeProfile"]);
  for (const YamlNode& each : (*global)["references"]["RefIds"].children) {
    if (each["type"]["class"].text == "URPDefaultVolumeProfileSettings")
      profile = AssetReference(each["data"]["m_VolumeProfile"]);
  }
  settings.volume_profiles.push_back(profile);
}

void read_urp_asset(const YamlNode& asset, const AssetDatabase& assets, ProjectSettings& settings) {
  using enum UrpSettings::AdditionalLights;
  const auto is_on = [&](std::string_view key) { return asset[key].whole_or(0) != 0; };
  UrpSettings& urp = settings.urp;
  const int lights = asset["m_AdditionalLightsRenderingMode"].whole_or(1);
  settings.pixel_lights = asset["m_AdditionalLightsPerObjectLimit"].whole_or(settings.pixel_lights);
  const bool has_none = lights == 0 || settings.pixel_lights == 0;
  settings.forward_lights = has_none ? Off : lights == 2 ? PerVertex : PerPixel;
  urp.additional_lights = settings.forward_lights;
  urp.main_light_shadows = is_on("m_MainLightShadowsSupported");
  urp.additional_light_shadows = is_on("m_AdditionalLightShadowsSupported");
  urp.soft_shadows = is_on("m_SoftShadowsSupported");
  // Before URP 10, the count was a choice of none, two or four.
  urp.shadow_cascades = asset["m_ShadowCascadeCount"].whole_or(is_on("m_ShadowCascades") ? 2 : 1);
  urp.depth_texture = is_on("m_RequireDepthTexture");
  urp.opaque_texture = is_on("m_RequireOpaqueTexture");
  settings.allows_hdr = is_on("m_SupportsHDR");
  settings.samples = asset["m_MSAA"].whole_or(1);
  settings.shadow_distance = asset["m_ShadowDistance"].number_or(settings.shadow_distance);
  settings.volume_profiles.emplace_back(asset["m_VolumeProfile"]);
  settings.has_rendering_layers = is_on("m_SupportsLightLayers");
  if (const YamlNode& scale = asset["m_RenderScale"]; scale.number_or(1) != 1)
    settings.unapplied.push_back({scale.place, "a render scale", asset["m_Name"].text});

  for (const YamlNode& each : asset["m_RendererDataList"].children)
    settings.urp_renderers.emplace_back(each);
  choose_renderer(asset["m_DefaultRendererIndex"].whole_or(0), assets, settings);
}

}  // namespace

void choose_renderer(int index, const AssetDatabase& assets, ProjectSettings& settings) {
  const std::vector<AssetReference>& all = settings.urp_renderers;
  if (static_cast<size_t>(index) >= all.size() || !all[index].is_set()) return;
  const std::optional<YamlNode> renderer = assets.read_object(all[index], "MonoBehaviour");
  if (!renderer) return;
  settings.urp.additional_lights = settings.forward_lights;
  settings.urp.renderer_features.clear();
  read_renderer(*renderer, assets, settings);
}

void read_pipeline_asset(const YamlNode& reference, const YamlNode& graphics,
                         const std::filesystem::path& project, ProjectSettings& settings) {
  const AssetReference pointer(reference);
  if (!pointer.is_set()) {
    settings.pipeline = RenderPipeline::BuiltIn;
    return;
  }
  // An asset that is missing may be in a package, which a checkout lacks. The shaders then decide.
  const AssetDatabase assets(project / "Assets" / "any", {&project, 1});
  const std::optional<YamlNode> asset = assets.read_object(pointer, "MonoBehaviour");
  if (!asset) return;
  settings.pipeline = RenderPipeline::Urp;
  if (has_script(*asset, urp_asset_script)) {
    read_global_settings(graphics, assets, settings);
    read_urp_asset(*asset, assets, settings);
  } else {
    refuse_pipeline(asset->place, "HDRP, or a pipeline of a project's own,", settings);
  }
}

}  // namespace undula::unity
