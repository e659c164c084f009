#include "unity/subshaders.h"

#include <set>

namespace undula::unity {

const Shader* fallback_of(const Shader& shader, ShaderLibrary& library) {
  return shader.fallback ? library.find(shader.fallback->unquoted()) : nullptr;
}

const compiler::SubShader& choose_subshader(const Shader& shader, ShaderLibrary& library) {
  std::set<const Shader*> tried;
  for (const Shader* each = &shader; each != nullptr && tried.insert(each).second;
       each = fallback_of(*each, library)) {
    for (const compiler::SubShader& subshader : each->subshaders) {
      if (subshader.tags.value("renderpipeline").empty()) return subshader;
    }
    if (!each->subshaders.empty()) {
      fail(each->subshaders[0].tags.at("renderpipeline").location,
           "URP and HDRP shaders are not supported, only the built-in render pipeline's");
    }
  }
  fail(shader.name.location, "the shader has no SubShader");
}

uint32_t queue_of(const compiler::SubShader& subshader) {
  static const std::map<std::string, double, std::less<>> queues = {{"", 0},
                                                                    {"background", 1000},
                                                                    {"geometry", 2000},
                                                                    {"alphatest", 2450},
                                                                    {"transparent", 3000},
                                                                    {"overlay", 4000}};
  std::string text = subshader.tags.value("queue");
  std::erase(text, ' ');
  if (text.empty()) return 2000;
  const size_t name_length = std::min(text.find_first_of("+-0123456789"), text.size());
  const auto base = queues.find(text.substr(0, name_length));
  const std::string rest = text.substr(name_length);
  const auto offset = rest.empty() ? 0 : parse_number(rest.substr(rest[0] == '+' ? 1 : 0));
  if (base == queues.end() || !offset) {
    fail(subshader.tags.at("queue").location,
         "a queue is Background, Geometry, AlphaTest, Transparent or Overlay, perhaps with +N or "
         "-N");
  }
  return static_cast<uint32_t>(std::clamp<double>(base->second + *offset, 0, max_queue));
}

void require_support(const ShaderPass& pass) {
  const auto refuse = [](compiler::Location location, std::string_view feature) {
    fail(location, feature, " are not supported");
  };
  if (pass.kind == ShaderPass::Kind::Surface) refuse(pass.location, "surface shaders");
  if (pass.kind == ShaderPass::Kind::Grab) refuse(pass.location, "GrabPasses");
  if (pass.kind == ShaderPass::Kind::Use) refuse(pass.location, "UsePasses");
  if (!pass.program) refuse(pass.location, "fixed-function passes");
  if (pass.program->start.is("GLSLPROGRAM")) refuse(pass.program->start.location, "GLSL programs");
  if (const auto* pragma = pass.program->pragma("geometry"))
    refuse(pragma->name.location, "geometry stages");
  if (const auto* pragma = pass.program->pragma("hull"))
    refuse(pragma->name.location, "tessellation stages");
}

}  // namespace undula::unity
