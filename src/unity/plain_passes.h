#pragma once

#include "unity/shader_library.h"

namespace undula::unity {

/// The SubShader with only GrabPasses, and passes that have a vertex and a fragment function.
compiler::SubShader with_plain_passes(const Shader& shader, const compiler::SubShader& subshader,
                                      ShaderLibrary& library, compiler::Sources& sources);

}  // namespace undula::unity
