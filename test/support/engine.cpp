#include "support/engine.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include <cstdlib>

namespace polmd::test {

Outcome run_engine(const TemporaryFolder& folder, const std::string& arguments,
                   const std::string& environment) {
  const auto engine = std::filesystem::read_symlink("/proc/self/exe").replace_filename("engine");
  const TemporaryFolder streams;
  const std::string command = fmt::format(
      "cd '{0}' && {1} '{2}' </dev/null >'{3}/output' 2>'{3}/errors' {4}", folder.path().string(),
      environment, engine.string(), streams.path().string(), arguments);
  const int status = std::system(command.c_str());
  return {.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          .output = streams.read("output"),
          .errors = streams.read("errors")};
}

}  // namespace polmd::test
