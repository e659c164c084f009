// The options of `render` that look inside a shader.
#pragma once

#include "cli/command.h"
#include "undula/inspect.h"

namespace undula::cli {

class Inspection {
 public:
  void declare(std::vector<Option>& options);

  [[nodiscard]] bool probes() const { return !probe_.empty(); }

  /// Nothing if the picture is to be the usual one.
  [[nodiscard]] std::optional<Inspector> inspector(const std::string& input,
                                                   const LoadOptions& load,
                                                   const RendererOptions& renderer) const;

  /// Lists the pixel's fragments on standard output.
  void print_probe(const std::string& input, const LoadOptions& load,
                   const RendererOptions& renderer) const;

 private:
  std::string view_;
  bool gizmos_ = false;
  std::string probe_;
};

}  // namespace undula::cli
