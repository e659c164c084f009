#include "tests/unity/scene_text.h"

namespace undula::test {
namespace {

struct SettingsProject : SceneProject {
  void set_graphics(const std::vector<std::string>& fields) {
    write("ProjectSettings/GraphicsSettings.asset",
          unity_header + document(30, "GraphicsSettings", 1, fields));
  }

  void use_urp(const std::string& asset_field,
               const std::string& renderer_field = "m_Name: Forward") {
    add("Assets/Pipeline.asset", '1',
        unity_header +
            document(114, "MonoBehaviour", 11400000,
                     {script_field("bf2edee5c58d82540a51f03df9d42094"), "m_Name: High",
                      "m_RendererDataList: [{fileID: 1}]", asset_field}) +
            document(114, "MonoBehaviour", 1,
                     {script_field("de640fe3d0db1804a85f9fc8f5cadab6"), renderer_field}));
    set_graphics({"m_CustomRenderPipeline: " + asset_ref(11400000, '1')});
  }

  [[nodiscard]] std::string said(const std::string& documents = "") const {
    return warnings(unity_camera(1) + documents);
  }
};

/// A sun, and some lamps.
std::string sun_and_lamps(int lamps) {
  std::string text;
  for (int at = 0; at <= lamps; ++at) {
    const Thing light = {100 + 10 * at, concat("Light", at)};
    text += light.text() + light.component(108, "Light", 2, {at == 0 ? "m_Type: 1" : "m_Type: 2"});
  }
  return text;
}

std::string box_with(const std::string& renderer_field) {
  return Thing{10, "Box"}.showing('a', built_in_ref(10202), renderer_field);
}

}  // namespace

TEST_CASE_FIXTURE(SettingsProject, "lights past a pipeline's limit are named") {
  CHECK(said(sun_and_lamps(3)).empty());
  CHECK(contains(said(sun_and_lamps(4)), "pixel lights: 'Light0', 'Light1'"));
  use_urp("m_AdditionalLightsPerObjectLimit: 2");
  CHECK(said(sun_and_lamps(2)).empty());
  CHECK(contains(said(sun_and_lamps(3)), "pixel lights"));
  use_urp("m_AdditionalLightsPerObjectLimit: 2", "m_RenderingMode: 2");
  CHECK(said(sun_and_lamps(9)).empty());
}

TEST_CASE_FIXTURE(SettingsProject, "a deferred tier is named, unless the camera is forward") {
  set_graphics({"m_TierSettings:", "- m_BuildTarget: 1", "  m_Tier: 2",
                "  m_Settings: {renderingPath: 3}", "  m_Automatic: 0"});
  CHECK(contains(said(), "deferred rendering"));
  CHECK(warnings(unity_camera(1, {"m_RenderingPath: 1"})).empty());
}

TEST_CASE_FIXTURE(SettingsProject, "two-sided shadows, kept depths and a limit on mips are named") {
  CHECK(contains(said(box_with("m_CastShadows: 2")), "two-sided shadows"));
  CHECK(said(unity_camera(20, {"m_ClearFlags: 3", "m_Depth: 1"})).empty());
  CHECK(contains(said(unity_camera(20, {"m_ClearFlags: 4", "m_Depth: 1"})), "the depths of"));
  write("ProjectSettings/QualitySettings.asset",
        unity_header + document(47, "QualitySettings", 1,
                                {"m_QualitySettings:", "- name: Low", "  textureQuality: 1"}));
  CHECK(contains(said(), "a limit on mip levels: 'Low'"));
}

TEST_CASE_FIXTURE(SettingsProject, "rendering layers are read if the pipeline asset has them on") {
  const auto scene_with = [&](std::vector<std::string> fields) {
    fields.push_back(script_field("474bcb49853aa07438625e644c072ee6"));
    return open(unity_camera(1) + box_with("m_RenderingLayerMask: 2") + sun_and_lamps(0) +
                Thing{100}.component(114, "MonoBehaviour", 3, fields))
        .value();
  };
  use_urp("m_SupportsLightLayers: 0");
  CHECK(scene_with({"m_RenderingLayers: 4"}).lights[0].rendering_layers == UINT32_MAX);

  use_urp("m_SupportsLightLayers: 1");
  for (const char* field :
       {"m_LightLayerMask: 4", "m_RenderingLayers: 4", "m_RenderingLayersMask: {m_Bits: 4}"}) {
    const SceneDescription scene = scene_with({field, "m_ShadowRenderingLayers: 8"});
    CHECK(scene.lights[0].rendering_layers == 4);
    CHECK(scene.lights[0].shadow_rendering_layers == 4);
    CHECK(std::ranges::count(scene.objects, 2U, &ObjectDescription::rendering_layers) == 1);
  }
  CHECK(scene_with({"m_CustomShadowLayers: 1", "m_ShadowRenderingLayers: 8"})
            .lights[0]
            .shadow_rendering_layers == 8);
}

TEST_CASE_FIXTURE(SettingsProject, "a limit of no additional lights turns them off") {
  use_urp("m_AdditionalLightsPerObjectLimit: 0");
  CHECK(open(unity_camera(1)).value().urp.additional_lights == UrpSettings::AdditionalLights::Off);
}

TEST_CASE_FIXTURE(SettingsProject,
                  "URP's render scale and layer masks are named where they matter") {
  use_urp("m_RenderScale: 0.5");
  CHECK(contains(said(), "a render scale: 'High'"));

  use_urp("m_RenderScale: 1", "m_OpaqueLayerMask: {m_Bits: 2}");
  CHECK(said().empty());
  CHECK(contains(said(box_with("m_Enabled: 1")), "its renderer's layer masks: 'Camera'"));
}

}  // namespace undula::test
