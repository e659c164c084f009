#include <iostream>

#include "cli/command.h"
#include "undula/renderer.h"
#include "undula/version.h"

namespace undula::cli {
namespace {

class Info final : public Command {
 public:
  std::vector<Option> options() override { return {{"--json", &as_json_, "Print JSON"}}; }

  Exit run() override {
    const std::string quote = as_json_ ? "\"" : "";
    std::string isas;
    for (const std::string_view isa : instruction_sets()) {
      isas.append(isas.empty() ? "" : ", ").append(quote).append(isa).append(quote);
    }
    if (as_json_) {
      std::cout << R"({"version": ")" << version << R"(", "pixel_revision": )" << pixel_revision
                << R"(, "isas": [)" << isas << "]}\n";
    } else {
      std::cout << "Undula " << version << "\npixel revision: " << pixel_revision
                << "\ninstruction sets: " << isas << '\n';
    }
    return Exit::Fine;
  }

 private:
  bool as_json_ = false;
};

const Listed<Info> listed("info", "Show the version and the instruction sets that this CPU runs");

}  // namespace
}  // namespace undula::cli
