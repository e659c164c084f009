#include "cli/interruption.h"

#include <atomic>

namespace undula::cli {
namespace {

std::atomic<int> pending = 0;

// A write that raised its own signal also fails, and is reported as any other failure is.
void defer(int signal) {
  if (signal != SIGPIPE && signal != SIGXFSZ) pending = signal;
}

}  // namespace

DeferredInterruption::DeferredInterruption() {
  struct sigaction action = {};  // Without SA_RESTART, so that a write to a stalled pipe ends.
  action.sa_handler = defer;
  for (size_t at = 0; at < signals.size(); ++at) {
    sigaction(signals[at], nullptr, &previous_[at]);
    if (previous_[at].sa_handler != SIG_IGN) sigaction(signals[at], &action, nullptr);
  }
}

DeferredInterruption::~DeferredInterruption() {
  for (size_t at = 0; at < signals.size(); ++at) sigaction(signals[at], &previous_[at], nullptr);
  if (const int signal = pending.exchange(0)) static_cast<void>(std::raise(signal));
}

bool DeferredInterruption::is_pending() { return pending != 0; }

}  // namespace undula::cli
