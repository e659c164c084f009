// What a command needs of the command line. Only main.cpp knows the parser, which is slow to
// compile. Commands use the public API alone, and report failure by letting its Error through.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace undula::cli {

enum class Exit { Fine = 0, No = 1, CouldNotRun = 2 };

struct Option {
  /// "input" for a required positional argument; else such as "-o,--output".
  std::string names;
  std::variant<bool*, int*, std::string*, std::optional<int>*, std::optional<double>*,
               std::vector<std::string>*>
      target;
  std::string help;
  bool is_required = false;
};

class Command {
 public:
  virtual ~Command() = default;

  /// The parser writes through these before run().
  virtual std::vector<Option> options() = 0;
  virtual Exit run() = 0;
};

struct Listing {
  std::string summary;
  std::unique_ptr<Command> (*make)();
};

/// By name. Each command's file adds its own.
inline std::map<std::string, Listing>& listings() {
  static std::map<std::string, Listing> all;
  return all;
}

template <class T>
struct Listed {
  Listed(const char* name, const char* summary) {
    listings()[name] = {summary,
                        []() -> std::unique_ptr<Command> { return std::make_unique<T>(); }};
  }
};

}  // namespace undula::cli
