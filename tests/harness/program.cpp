#include "tests/harness/program.h"

#include <sys/wait.h>

#include <cstdlib>

namespace undula::test {

// Paths reach the shell through the environment, so nothing in them needs quoting.
Outcome run(const TemporaryFolder& folder, const std::string& command) {
  const TemporaryFolder streams;
  setenv("TEST_FOLDER", folder.path().c_str(), 1);
  setenv("TEST_STREAMS", streams.path().c_str(), 1);
  setenv("TEST_PROGRAM_FOLDER", std::filesystem::path(UNDULA_PROGRAM).parent_path().c_str(), 1);
  const std::string script = R"(PATH="$TEST_PROGRAM_FOLDER:$PATH"; cd "$TEST_FOLDER" && ()" +
                             command + R"() >"$TEST_STREAMS/output" 2>"$TEST_STREAMS/errors")";
  const int status = std::system(script.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, streams.read("output"),
          streams.read("errors")};
}

std::filesystem::path source_folder() { return UNDULA_SOURCE_DIR; }

}  // namespace undula::test
