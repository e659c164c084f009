#include <algorithm>

#include "cli/command.h"
#include "cli/scene_options.h"

namespace undula::cli {
namespace {

class Check final : public Command {
 public:
  std::vector<Option> options() override {
    std::vector<Option> options = {
        {"inputs", &inputs_, "Scenes (.toml) or shaders (.shader)"},
        {"--deny-warnings", &denies_warnings_, "Let a warning fail the check too"}};
    scene_options_.declare(options);
    return options;
  }

  Exit run() override {
    Exit status = Exit::Fine;
    for (const std::string& input : inputs_) {
      const std::vector<Diagnostic> found = check(input, scene_options_.get());
      print(found);
      const bool has_error = !found.empty() && found.back().severity == Diagnostic::Severity::Error;
      if (has_error || (denies_warnings_ && !found.empty())) status = std::max(status, Exit::No);
      if (!std::filesystem::exists(input)) status = Exit::CouldNotRun;
    }
    return status;
  }

 private:
  std::vector<std::string> inputs_;
  bool denies_warnings_ = false;
  SceneOptions scene_options_;
};

const Listed<Check> listed("check",
                           "Compile shaders or scenes, and warn of what would go wrong in Unity");

}  // namespace
}  // namespace undula::cli
