#pragma once

#include <functional>

#include "undula/scene.h"

namespace undula::cli {

/// Loads and draws a scene, and again whenever a file that it read changes. Errors are printed, and
/// only a signal ends it.
[[noreturn]] void watch(const std::filesystem::path& input, const LoadOptions& options,
                        const std::function<void(const Scene&)>& draw);

}  // namespace undula::cli
