#include <iostream>
#include <sstream>

#include "cli/golden_options.h"
#include "cli/interruption.h"
#include "cli/scene_options.h"
#include "cli/shard.h"

namespace undula::cli {
namespace {

void print_result(const TestResult& test) {
  print(test.warnings);
  std::cout << to_string(test.verdict) << ": " << test.name << '\n';
  if (test.verdict == Verdict::Broken) {
    std::cerr << test.message << '\n';
    return;
  }
  std::istringstream message(test.message);
  for (std::string line; std::getline(message, line);) std::cout << "  " << line << '\n';
  if (!test.accept_command.empty()) {
    std::cout << (test.verdict == Verdict::Missing ? "  to make it: " : "  to accept: ")
              << test.accept_command << '\n';
  }
  std::cout.flush();
}

class Test final : public Command {
 public:
  std::vector<Option> options() override {
    std::vector<Option> options = {
        {"paths", &paths_, "Scenes, shaders, materials, or folders to search"},
        {"--golden", &golden_, "The goldens' folder; default: undula.toml's, else golden_images"},
        {"--update", &suite_.update, "Write the goldens that are missing or changed"},
        {"--filter", &suite_.filters, "Run the tests whose names contain this; * and ? are wild"},
        {"--only", &suite_.only, "Run the one test of this name"},
        {"--shard", &shard_, "I/N: run part I of N, counting from 1"},
        {"--root", &root_, "Name each test by its path from this folder"}};
    golden_options_.declare(options);
    scene_options_.declare(options);
    declare(suite_.renderer, options);
    return options;
  }

  Exit run() override {
    suite_.paths = {paths_.begin(), paths_.end()};
    suite_.golden_folder = golden_;
    suite_.root = root_;
    read_shard(shard_, suite_);
    suite_.tolerance = golden_options_.tolerance();
    suite_.report = golden_options_.report();
    suite_.load = scene_options_.get();
    suite_.progress = print_result;
    suite_.should_stop = DeferredInterruption::is_pending;

    const DeferredInterruption interruption;
    const SuiteResult result = run_suite(suite_).value();
    for (const std::filesystem::path& path : result.stale_goldens) {
      std::cout << "stale: " << path.string() << " (no test uses it; you can delete it)\n";
    }
    std::cout << '\n' << result.summary() << '\n';
    if (!suite_.report.folder.empty()) {
      std::cout << "report: " << (suite_.report.folder / "index.html").string() << '\n';
    } else if (result.verdict() == Verdict::Changed || result.verdict() == Verdict::Missing) {
      std::cout << "To see the pictures, add --report FOLDER. To accept them all, add --update.\n";
    }
    return exit_for(result.verdict());
  }

 private:
  std::vector<std::string> paths_;
  std::string golden_;
  std::string root_;
  std::string shard_ = "1/1";
  SuiteOptions suite_;
  GoldenOptions golden_options_;
  SceneOptions scene_options_;
};

const Listed<Test> listed("test", "Draw scenes and compare them with their golden images");

}  // namespace
}  // namespace undula::cli
