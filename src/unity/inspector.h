#pragma once

#include "compiler/shaderlab/shader.h"
#include "undula/description.h"

namespace undula::unity {

/// Does what Unity's inspector does when a material is edited. [Toggle], [ToggleOff] and
/// [KeywordEnum] properties set their keywords. For the Standard shader's editor, maps set
/// keywords, and _Mode sets blending and the queue.
void apply_inspector(const compiler::Shader& shader, MaterialDescription& material);

}  // namespace undula::unity
