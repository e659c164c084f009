#include "unity/pass_plan.h"

#include <algorithm>

#include "unity/subshaders.h"

namespace undula::unity {
namespace {

using compiler::FragmentUse;

bool is_base_pass(const ShaderPass& pass) {
  const std::string mode = pass.tags.value("lightmode");
  return mode.empty() || mode == "always" || mode == "forwardbase";
}

class Planner {
 public:
  Planner(const PlanRequest& request, ShaderLibrary& library)
      : request_(request),
        library_(library),
        subshader_(choose_subshader(*request.shader, library)) {}

  std::vector<PlannedPass> run() {
    for (const ShaderPass& pass : subshader_.passes) {
      if (is_base_pass(pass)) add_base(pass);
      if (pass.tags.value("lightmode") != "forwardadd") continue;
      for (uint32_t light = 0; light < request_.lights.size(); ++light) {
        if (light != request_.main_light) add_additional(pass, light);
      }
    }
    if (plan_.empty()) {
      fail(subshader_.location,
           "this SubShader has no forward pass; deferred, vertex-lit and URP passes are not "
           "supported");
    }
    if (request_.casting == ShadowCasting::Deformed) derive_caster();
    if (request_.casting == ShadowCasting::Auto &&
        subshader_.tags.value("forcenoshadowcasting") != "true") {
      find_caster();
    }
    return plan_;
  }

 private:
  PlannedPass& add(const Shader& owner, const ShaderPass& pass, std::vector<std::string> defines) {
    require_support(pass);
    for (std::string& keyword : choose_keywords(*pass.program, request_.keywords))
      defines.push_back(std::move(keyword));
    return plan_.emplace_back(PlannedPass{{request_.shader, &pass, std::move(defines)}, &owner});
  }

  [[nodiscard]] bool is_shadowed_by(uint32_t light) const {
    return light != no_index && request_.lights[light].shadow_size != 0 &&
           request_.receives_shadows && request_.queue <= last_opaque_queue;
  }

  static bool has_pragma(const ShaderPass& pass, std::string_view start) {
    return pass.program &&
           std::ranges::any_of(pass.program->pragmas, [&](const compiler::Command& each) {
             return each.name.text.starts_with(start);
           });
  }

  void add_base(const ShaderPass& pass) {
    std::vector<std::string> defines;
    if (pass.tags.value("lightmode") == "forwardbase")
      defines.emplace_back("UNITY_PASS_FORWARDBASE");
    if (has_pragma(pass, "multi_compile_fwdbase")) {
      defines.insert(defines.end(), {"DIRECTIONAL", "LIGHTPROBE_SH"});
      if (is_shadowed_by(request_.main_light)) defines.emplace_back("SHADOWS_SCREEN");
    }
    add(*request_.shader, pass, defines).light = request_.main_light;
  }

  void add_additional(const ShaderPass& pass, uint32_t light) {
    constexpr std::array type_keywords = {"DIRECTIONAL", "POINT", "SPOT"};
    constexpr std::array shadow_keywords = {"SHADOWS_SCREEN", "SHADOWS_CUBE", "SHADOWS_DEPTH"};
    const auto type = static_cast<size_t>(request_.lights[light].type);
    std::vector<std::string> defines = {"UNITY_PASS_FORWARDADD"};
    if (has_pragma(pass, "multi_compile_fwdadd")) defines.emplace_back(type_keywords[type]);
    if (has_pragma(pass, "multi_compile_fwdadd_fullshadows") && is_shadowed_by(light)) {
      defines.emplace_back(shadow_keywords[type]);
    }
    add(*request_.shader, pass, defines).light = light;
  }

  void derive_caster() {
    const auto pass = std::ranges::find_if(subshader_.passes, is_base_pass);
    if (pass == subshader_.passes.end()) return;
    add_base(*pass);
    PlannedPass& caster = plan_.back();
    std::erase(caster.variant.defines, "SHADOWS_SCREEN");
    const auto alpha_to_mask = pass->state.find(compiler::StateField::AlphaToMask);
    const bool cuts = alpha_to_mask != pass->state.end() && alpha_to_mask->second.number != 0;
    caster.variant.use = cuts ? FragmentUse::DepthOfOpaque : FragmentUse::Depth;
    caster.role = PassRole::Caster;
    caster.is_derived = true;
  }

  void find_caster() {
    std::set<const Shader*> tried;
    for (const Shader* owner = request_.shader; owner != nullptr && tried.insert(owner).second;
         owner = fallback_of(*owner, library_)) {
      for (const ShaderPass& pass : choose_subshader(*owner, library_).passes) {
        if (pass.tags.value("lightmode") != "shadowcaster") continue;
        PlannedPass& caster = add(*owner, pass, {"UNITY_PASS_SHADOWCASTER", "SHADOWS_DEPTH"});
        caster.variant.use = FragmentUse::Depth;
        caster.role = PassRole::Caster;
        return;
      }
    }
  }

  const PlanRequest& request_;
  ShaderLibrary& library_;
  const compiler::SubShader& subshader_;
  std::vector<PlannedPass> plan_;
};

}  // namespace

std::vector<PlannedPass> plan_passes(const PlanRequest& request, ShaderLibrary& library) {
  return Planner(request, library).run();
}

}  // namespace undula::unity
