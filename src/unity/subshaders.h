#pragma once

#include "unity/shader_library.h"

namespace undula::unity {

/// The first SubShader that Unity's built-in pipeline would run. If it needs something that Undula
/// lacks, that is an error: a later SubShader would draw another picture.
const compiler::SubShader& choose_subshader(const Shader& shader, ShaderLibrary& library);

/// Null if the shader has none, or names one that is not known.
const Shader* fallback_of(const Shader& shader, ShaderLibrary& library);

uint32_t queue_of(const compiler::SubShader& subshader);

/// Fails, naming the feature, if the pass cannot be drawn.
void require_support(const ShaderPass& pass);

inline constexpr uint32_t max_queue = 5000;

}  // namespace undula::unity
