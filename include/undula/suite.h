// What `undula test` and `undula diff` do. docs/golden-testing.md gives the rules.
#pragma once

#include <functional>

#include "undula/golden.h"
#include "undula/renderer.h"

namespace undula {

/// From the most urgent to the least.
enum class Verdict {
  Broken,
  Changed,
  Missing,
  PassedUnexpectedly,
  Updated,
  FailedAsExpected,
  Passed
};

/// "broken", "changed", "missing", "passed unexpectedly" and so on.
std::string_view to_string(Verdict verdict);
constexpr bool is_failure(Verdict verdict) { return verdict < Verdict::Updated; }

/// Of one frame, or of a whole scene if it did not load.
struct TestResult {
  std::string name;  ///< The golden's path in its folder, without ".png".
  std::filesystem::path input;
  std::filesystem::path golden;
  Verdict verdict = Verdict::Passed;
  std::string message;
  std::optional<Comparison> comparison;
  std::optional<Diagnostic> error;
  std::vector<Diagnostic> warnings;
  std::string accept_command;  ///< For a POSIX shell. Empty if there is nothing to accept.
  /// The report's "expected", "actual" and "difference" pictures, within its folder.
  std::map<std::string, std::string> pictures;
  double seconds = 0;
};

struct SuiteResult {
  std::vector<TestResult> tests;
  std::vector<std::filesystem::path> stale_goldens;

  /// The most urgent of the tests'.
  [[nodiscard]] Verdict verdict() const;
  /// Such as "1 changed, 12 passed".
  [[nodiscard]] std::string summary() const;
};

/// An empty path is not written.
struct ReportOptions {
  std::filesystem::path folder;  ///< For index.html, report.json and the pictures.
  std::filesystem::path junit;
};

struct SuiteOptions {
  std::vector<std::filesystem::path> paths;  ///< Scenes, shaders, materials or folders.
  std::filesystem::path golden_folder;       ///< Default: undula.toml's, else golden_images.
  std::filesystem::path root;                ///< The folder that tests are named from.
  bool update = false;
  std::vector<std::string> filters;  ///< A name must contain one of these. * and ? are wild.
  std::string only;                  ///< One test's whole name.
  int shard = 1;                     ///< From 1 to shard_count.
  int shard_count = 1;
  std::optional<Tolerance> tolerance;  ///< Replaces the scenes' own.
  LoadOptions load;                    ///< An override of render.time replaces the test times.
  RendererOptions renderer;            ///< Its threads are shared among the scenes.
  ReportOptions report;
  /// Called with each result, in order, from one thread at a time.
  std::function<void(const TestResult&)> progress;
  /// Asked before each frame, from any thread. True ends the run with an error.
  std::function<bool()> should_stop;
};

/// A scene that cannot be drawn is one of the results. It is an error if nothing is selected.
Result<SuiteResult> run_suite(const SuiteOptions& options);

struct DiffOptions {
  Tolerance tolerance;
  std::filesystem::path heat_map;  ///< A PNG file to write.
  ReportOptions report;
};

Result<TestResult> diff_pictures(const std::filesystem::path& expected,
                                 const std::filesystem::path& actual,
                                 const DiffOptions& options = {});

}  // namespace undula
