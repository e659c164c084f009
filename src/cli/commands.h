#pragma once

#include <memory>

#include "cli/command.h"

namespace undula::cli {

std::unique_ptr<Command> make_render();
std::unique_ptr<Command> make_check();
std::unique_ptr<Command> make_bench();
std::unique_ptr<Command> make_info();

}  // namespace undula::cli
