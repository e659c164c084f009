#pragma once

#include "golden/plan.h"

namespace undula::golden {

/// Whatever goes wrong is in the results.
std::vector<TestResult> run_case(const Case& test, const SuiteOptions& options, Renderer& renderer);

}  // namespace undula::golden
