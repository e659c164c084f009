#pragma once

#include <array>
#include <csignal>

namespace undula::cli {

/// While this lives, Ctrl-C and its like only ask the program to stop, so that a file being written
/// can be finished or removed. The signal takes its usual effect when this is destroyed.
class DeferredInterruption {
 public:
  DeferredInterruption();
  ~DeferredInterruption();
  DeferredInterruption(const DeferredInterruption&) = delete;
  DeferredInterruption& operator=(const DeferredInterruption&) = delete;

  [[nodiscard]] static bool is_pending();

 private:
  /// The last two come from a write to a closed pipe, and past a limit on a file's size.
  static constexpr std::array signals = {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGXFSZ};

  std::array<struct sigaction, signals.size()> previous_ = {};
};

}  // namespace undula::cli
