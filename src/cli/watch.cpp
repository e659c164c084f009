// Polls, since that works on every file system and however an editor saves.
#include "cli/watch.h"

#include <iostream>
#include <thread>

namespace undula::cli {
namespace {

namespace fs = std::filesystem;

constexpr auto poll_interval = std::chrono::milliseconds(50);

/// A load that failed does not say what it read or missed, so it is also tried again this often.
constexpr int polls_between_retries = 20;

/// When a file was written, and its size. A missing file has a stamp too.
using Stamp = std::pair<fs::file_time_type, uintmax_t>;
using Stamps = std::map<fs::path, Stamp>;

Stamp stamp_of(const fs::path& path) {
  std::error_code missing;
  return {fs::last_write_time(path, missing), fs::file_size(path, missing)};
}

class WatchedFiles {
 public:
  /// A file that is newer than `read_since` may have changed after it was read, and counts as
  /// changed.
  void add(const fs::path& path, fs::file_time_type read_since = fs::file_time_type::max()) {
    const Stamp stamp = stamp_of(path);
    stamps_.emplace(path, stamp.first > read_since ? Stamp() : stamp);
  }

  /// Whether any has changed since the last poll.
  bool poll() {
    std::this_thread::sleep_for(poll_interval);
    const Stamps before = stamps_;
    for (auto& [path, stamp] : stamps_) stamp = stamp_of(path);
    return stamps_ != before;
  }

  /// False if the polls ran out first.
  bool wait_for_change(std::optional<int> polls) {
    while (!poll()) {
      if (polls && --*polls == 0) return false;
    }
    while (poll()) continue;  // Lets the editor finish.
    return true;
  }

 private:
  Stamps stamps_;
};

}  // namespace

void watch(const fs::path& input, const LoadOptions& options,
           const std::function<void(const Scene&)>& draw) {
  WatchedFiles files;
  files.add(input);
  std::string shown_error;
  for (;;) {
    const fs::file_time_type start = fs::file_time_type::clock::now();
    std::optional<int> polls = polls_between_retries;
    try {
      const Scene scene = Scene::load(input, options).value();
      polls.reset();
      for (const fs::path& path : scene.inputs()) files.add(path, start);
      draw(scene);
      std::cerr << "Drew " + input.string() + "; watching for changes\n";
    } catch (const Error& error) {
      files.add(error.diagnostic().place.file, start);
      if (shown_error != error.what()) std::cerr << error.what() << '\n';
      shown_error = error.what();
    }
    if (files.wait_for_change(polls)) shown_error.clear();
  }
}

}  // namespace undula::cli
