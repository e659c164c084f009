// The frame of URP's forward renderer: the shadow maps, what is opaque, the sky, a copy of the
// colours so far if a shader reads it, and what is transparent. One pass of a shader does all
// lights.
#include "pipelines/urp/urp_pipeline.h"

#include "pipelines/builtin/engine_variables.h"
#include "pipelines/builtin/pass_plan.h"
#include "pipelines/planning.h"
#include "pipelines/subshaders.h"
#include "pipelines/urp/urp_lights.h"

namespace undula::pipelines {
namespace {

constexpr std::string_view scene_depths = "_CameraDepthTexture";
constexpr std::string_view scene_normals = "_CameraNormalsTexture";
constexpr std::string_view scene_colors = "_CameraOpaqueTexture";

/// The copy of the opaque colours is over by the time of a blit, so for that they are drawn again.
constexpr std::string_view redrawn_colors = "undula_OpaqueColors";
constexpr std::string_view blit_macros = R"(#define _CameraOpaqueTexture undula_OpaqueColors
#define _CameraOpaqueTexture_TexelSize undula_OpaqueColors_TexelSize
#define sampler_CameraOpaqueTexture sampler_LinearClamp
)";

/// An object draws its first pass of each, in this order. No LightMode counts as the first.
constexpr std::array<std::string_view, 4> color_modes = {
    "srpdefaultunlit", "universalforward", "universalforwardonly", "lightweightforward"};

/// URP draws these with its error shader.
constexpr std::array<std::string_view, 6> built_in_modes = {"always", "forwardbase",  "prepassbase",
                                                            "vertex", "vertexlmrgbm", "vertexlm"};

const ShaderPass* first_pass(const compiler::SubShader& subshader, std::string_view mode) {
  const auto found = std::ranges::find_if(subshader.passes, [&](const ShaderPass& pass) {
    const bool is_default = mode == color_modes[0] && has_light_mode(pass, "");
    return !is_grab(pass) && (is_default || has_light_mode(pass, mode));
  });
  return found != subshader.passes.end() ? &*found : nullptr;
}

[[noreturn]] void refuse_without_colors(const Shader& shader,
                                        const compiler::SubShader& subshader) {
  const auto has = [&](std::string_view mode) { return first_pass(subshader, mode) != nullptr; };
  if (std::ranges::any_of(built_in_modes, has)) {
    fail(subshader.location, "'", shader.name.unquoted(),
         "' is written for the built-in pipeline, and under URP Unity shows it in magenta; use a "
         "URP shader, or set render.pipeline to \"built-in\"");
  }
  std::string modes;
  for (const ShaderPass& pass : subshader.passes) {
    if (!pass.tags.value("lightmode").empty())
      modes +=
          concat(modes.empty() ? ". Its LightModes are " : ", ", pass.tags.at("lightmode").text);
  }
  fail(subshader.location,
       "this SubShader has no pass that URP's forward renderer draws: one whose LightMode is "
       "UniversalForward, or that has none. Deferred rendering, the 2D renderer and renderer "
       "features are not supported",
       modes);
}

bool reads_positions(const compiler::CompiledPass& pass) {
  const auto inputs = pass.stages.vertex.inputs.of(std::span(pass.bytecode.ports));
  return std::ranges::count(inputs, attribute_slot(Attribute::Position, 0), &Port::slot) > 0;
}

/// The library's version goes with the editor's: 12 with 2021.2, 14 with 2022.2, 17 with Unity 6.
std::string version_macros(std::array<int, 2> editor) {
  constexpr int unity_6 = 6000;
  const int year = std::clamp(editor[0], 0, 2 * unity_6), release = std::clamp(editor[1], 0, 9);
  const int since_2021 = 11 + 2 * (year - 2021) + (release > 1 ? 1 : 0);
  const int library = std::clamp(since_2021, 10, 17);
  const int number = year >= unity_6 ? (year + release) * 10000 : year * 100 + release * 10;
  return concat("#undef UNITY_VERSION\n#define UNITY_VERSION ", number,
                "\n#define SHADER_LIBRARY_VERSION_MAJOR ", library, "\n");
}

class UrpPipeline final : public Pipeline {
 public:
  UrpPipeline(Environment environment, const UrpSettings& settings, ShaderLibrary& library)
      : environment_(std::move(environment)),
        settings_(settings),
        library_(library),
        lights_(environment_, settings),
        built_in_(environment_, library) {
    environment_.macros = concat(version_macros(settings.unity_version), lights_.macros(),
                                 "#define UNDULA_GRADIENT_COLORS\n");
  }

  MaterialPlan plan_colors(const MaterialRequest& material) override {
    if (material.is_sky) return built_in_.forward(material);
    MaterialPlan plan = color_passes(material, material.receives_shadows);
    if (reads(plan, scene_depths) && !settings_.depth_texture)
      warn_of_missing(material, scene_depths, "Depth Texture");
    if (!reads(plan, scene_colors)) return plan;
    if (!settings_.opaque_texture) warn_of_missing(material, scene_colors, "Opaque Texture");
    if (material.queue > last_opaque_queue) copy_colors_before(plan, material);
    return plan;
  }

  MaterialPlan plan_shadow(const MaterialRequest& material) override {
    if (material.casting != ShadowCasting::Deformed) {
      MaterialPlan plan = built_in_.shadow(material);
      // A shader's own property may have one of the two names.
      const Shader& shader = *material.shader;
      if (shader.property("_LightDirection") == nullptr &&
          shader.property("_LightPosition") == nullptr) {
        for (PlannedPass& pass : plan.passes) pass.variant.engine_uniforms = &urp_caster_uniforms();
      }
      return plan;
    }
    // The last is the lit one: a pass before it is often an outline.
    const MaterialPlan colors = color_passes(material, false);
    if (colors.passes.empty()) return {};
    return {.passes = {as_caster(colors.passes.back())}};
  }

  MaterialPlan plan_blit(const MaterialRequest& material, const BlitDescription& blit) override {
    MaterialPlan plan = built_in_.blit(material, blit);
    for (PlannedPass& pass : plan.passes) {
      if (pass.is_grab()) continue;
      pass.variant.macros += blit_macros;
      if (!reads_positions(library_.compile(pass.variant)))
        pass.variant.macros += "#define UNDULA_CAMERA_BLIT\n";
    }
    return plan;
  }

  bool reads_bounds(const MaterialPlan& plan) override { return reads(plan, "undula_BoundsSize"); }

  PicturePlan plan_camera(const CameraRequest& request) override {
    DrawSet colors = plan_each(request, [&](const auto& each) { return plan_colors(each); });
    // Whichever transparent object is drawn first makes the copy.
    const auto copies = [](const auto& entry) {
      return !entry.second.passes.empty() && entry.second.passes[0].is_grab();
    };
    if (std::ranges::any_of(colors, copies)) {
      for (auto& entry : colors) {
        const MaterialRequest& material = *request.materials.at(entry.first);
        if (!material.is_sky && material.queue > last_opaque_queue && !copies(entry))
          copy_colors_before(entry.second, material);
      }
    }
    return with_shadow_maps(request, std::move(colors), lights_.with_shadows(), *this);
  }

  [[nodiscard]] std::string_view camera_texture(std::string_view name) const override {
    for (const std::string_view each : {scene_depths, scene_normals, redrawn_colors}) {
      if (name == each) return each;
    }
    return "";
  }

  PicturePlan plan_camera_texture(std::string_view name, const CameraRequest& request) override {
    if (name == redrawn_colors) {
      const auto colors = [&](const MaterialRequest& each) {
        return each.is_sky || each.queue <= last_opaque_queue ? plan_colors(each) : MaterialPlan();
      };
      return with_shadow_maps(request, plan_each(request, colors), lights_.with_shadows(), *this);
    }
    Pass pass = {.width = request.picture.width,
                 .height = request.picture.height,
                 .camera = request.picture.camera};
    if (name == scene_depths)
      return {{plan_each(request, [&](const auto& each) { return depth_passes(each); })}, {{pass}}};
    pass.color.format = AttachmentFormat::Half;  // Normals have signs.
    return {{plan_each(request, [&](const auto& each) { return normal_passes(each); })},
            {{.pass = pass, .background = Float4()}}};
  }

  [[nodiscard]] EngineValues find_values(std::string_view name,
                                         const PlannedPass& pass) const override {
    if (name == "_BlitScaleBias" || name == "_BlitScaleBiasRt") return Float4{1, 1, 0, 0};
    if (name == "undula_BoundsCenter" || name == "undula_BoundsSize") {
      if (pass.bounds.empty()) return Float4();
      const Float3 value = name == "undula_BoundsSize" ? pass.bounds.size() : pass.bounds.center();
      return Float4{value.x, value.y, value.z, 0};
    }
    const EngineValues values = lights_.find_values(name, pass.layer);
    return values.index() != 0 ? values : engine_values(name, lights_.main(), environment_);
  }

  [[nodiscard]] EngineTexture find_texture(std::string_view name,
                                           const PlannedPass& /*pass*/) const override {
    return engine_texture(name, lights_.main());
  }

  [[nodiscard]] uint32_t find_shadow(std::string_view name,
                                     const PlannedPass& pass) const override {
    return pass.is_shadowed ? lights_.find_shadow(name) : no_index;
  }

 private:
  MaterialPlan color_passes(const MaterialRequest& material, bool takes_shadows) {
    const compiler::SubShader& subshader = choose_subshader(*material.shader, library_);
    if (const auto grab = std::ranges::find_if(subshader.passes, is_grab);
        grab != subshader.passes.end()) {
      fail(
          grab->location,
          "URP has no GrabPass; read _CameraOpaqueTexture, or set render.pipeline to \"built-in\"");
    }
    MaterialPlan plan = place_in_queue(material);
    bool has_colors = false;
    for (const std::string_view mode : color_modes) {
      const ShaderPass* const pass = first_pass(subshader, mode);
      has_colors |= pass != nullptr;
      if (pass == nullptr || material.disabled_light_modes.contains(mode)) continue;
      PlannedPass& planned = plan.passes.emplace_back(
          pass_in_fog(material, subshader, *pass, lights_.keywords(takes_shadows), environment_));
      planned.variant.engine_uniforms = &engine_uniforms(LightSource::Bindings);
      planned.is_shadowed = takes_shadows;
      if (material.rendering_layers != 1)
        planned.variant.macros +=
            concat("#define UNDULA_MESH_LAYERS ", material.rendering_layers, "u\n");
      if (lights_.needs_only_clusters(*pass->program)) define(planned, "_ADDITIONAL_LIGHTS");
      if (lights_.passes_over(lights_.main(), material.layer))
        define(planned, "UNDULA_MAIN_LIGHT_MASKED");
    }
    if (!has_colors && !is_only_caster(subshader))
      refuse_without_colors(*material.shader, subshader);
    return plan;
  }

  // URP copies its depth buffer, so this is what the opaque colour passes leave there.
  MaterialPlan depth_passes(const MaterialRequest& material) {
    if (!is_in_depth_textures(material)) return {};
    MaterialPlan plan = color_passes(material, false);
    for (PlannedPass& each : plan.passes) each.variant.use = depth_use(*each.variant.pass);
    return plan;
  }

  MaterialPlan normal_passes(const MaterialRequest& material) {
    MaterialPlan plan = place_in_queue(material);
    if (!is_in_depth_textures(material)) return plan;
    const compiler::SubShader& subshader = choose_subshader(*material.shader, library_);
    for (const std::string_view mode : {"depthnormals", "depthnormalsonly"}) {
      const ShaderPass* const pass = first_pass(subshader, mode);
      if (pass != nullptr && material.enables(*pass))
        plan.passes.push_back(
            plan_pass(material, *material.shader, subshader, *pass, environment_));
    }
    return plan;
  }

  bool reads(const MaterialPlan& plan, std::string_view variable) {
    return std::ranges::any_of(plan.passes, [&](const PlannedPass& pass) {
      return !pass.is_grab() && std::ranges::count(library_.compile(pass.variant).bindings,
                                                   variable, &compiler::Binding::name) > 0;
    });
  }

  void warn_of_missing(const MaterialRequest& material, std::string_view texture,
                       std::string_view setting) {
    library_.warn(material.shader->name.location, WarningKind::PipelineAsset,
                  concat("the shader reads ", texture, ", but the pipeline asset has ", setting,
                         " off, so in Unity it has that only if a camera asks for it"));
  }

  static void copy_colors_before(MaterialPlan& plan, const MaterialRequest& material) {
    static const ShaderPass copy = {{}, ShaderPass::Kind::Grab, {}, scene_colors};
    plan.passes.insert(plan.passes.begin(), grab_pass(material, copy));
  }

  Environment environment_;
  UrpSettings settings_;
  ShaderLibrary& library_;
  UrpLights lights_;
  PassPlanner built_in_;  ///< Skies, blits and written casters are drawn alike in both pipelines.
};

}  // namespace

std::unique_ptr<Pipeline> make_urp_pipeline(Environment environment, const UrpSettings& settings,
                                            ShaderLibrary& library) {
  return std::make_unique<UrpPipeline>(std::move(environment), settings, library);
}

std::vector<Diagnostic> warn_of_features(const UrpSettings& settings) {
  std::vector<Diagnostic> warnings;
  for (const auto& [name, place] : settings.renderer_features) {
    warnings.push_back(as_warning(
        WarningKind::RendererFeature,
        {place, concat("renderer features are not supported, so '", name, "' is not drawn")}));
  }
  return warnings;
}

}  // namespace undula::pipelines
