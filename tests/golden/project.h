// A user's folder of scenes, for tests that run the program on it.
#pragma once

#include <doctest/doctest.h>

#include "support/text.h"
#include "tests/harness/drawing.h"
#include "tests/harness/program.h"

namespace undula::test {

struct Project : TemporaryFolder {
  Project() { write_shader("i.uv.y"); }

  /// Its red is u times _Red.
  void write_shader(std::string_view green) const {
    write("ramp.shader",
          fragment_shader(concat("return float4(i.uv.x * _Red, ", green, ", frac(_Time.y), 1);"),
                          "float _Red;"));
  }

  /// `more` starts on line 10.
  void write_scene(const std::string& name, std::string_view more = "", float red = 1) const {
    write(
        name,
        concat("render.size = [16, 16]\n", "camera = { position = [0, 0, -1], ortho_size = 0.5 }\n",
               "[material.ramp]\nshader = '", (*this / "ramp.shader").string(), "'\n_Red = ", red,
               "\n\n[[object]]\nmesh = 'quad'\nmaterial = 'ramp'\n", more, "\n"));
  }

  /// Checks the exit status, and gives all that the command printed.
  std::string expect(int status, const std::string& command) const {
    const Outcome outcome = run(*this, command);
    std::string printed = outcome.output + outcome.errors;
    INFO(command, "\n", printed);
    CHECK(outcome.status == status);
    return printed;
  }

  /// A line for each, in order.
  [[nodiscard]] std::string files_in(const std::string& folder) const {
    return expect(0, "cd " + folder + " && find . -type f | cut -c3- | LC_ALL=C sort");
  }
};

#define CHECK_CONTAINS(text, part) \
  do {                             \
    const std::string all = text;  \
    INFO(all);                     \
    CHECK(contains(all, part));    \
  } while (false)

}  // namespace undula::test
