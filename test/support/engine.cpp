#include "support/engine.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <utility>

namespace polmd::test {
namespace {

std::string engine_path() {
  return std::filesystem::read_symlink("/proc/self/exe").replace_filename("engine");
}

int exit_status(int status) {
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

}  // namespace

Outcome run_engine(const TemporaryFolder& folder, const std::string& arguments,
                   const std::string& environment) {
  const TemporaryFolder streams;
  const std::string command = fmt::format(
      "cd '{0}' && {1} '{2}' </dev/null >'{3}/output' 2>'{3}/errors' {4}", folder.path().string(),
      environment, engine_path(), streams.path().string(), arguments);
  const int status = std::system(command.c_str());
  return {.status = exit_status(status),
          .output = streams.read("output"),
          .errors = streams.read("errors")};
}

RunningEngine::RunningEngine(const TemporaryFolder& folder, const std::string& arguments)
    : pipe_(popen(fmt::format("echo $$ && cd '{}' && exec '{}' </dev/null 2>&1 {}",
                              folder.path().string(), engine_path(), arguments)
                      .c_str(),
                  "r")),
      process_(std::stoi(next_line())) {}

RunningEngine::~RunningEngine() {
  if (pipe_ != nullptr) end_with(SIGKILL);
}

std::string RunningEngine::next_line() {
  std::array<char, 256> line{};
  return std::fgets(line.data(), line.size(), pipe_) != nullptr ? line.data() : "";
}

bool RunningEngine::await(const std::string& text) {
  for (std::string line = next_line(); !line.empty(); line = next_line()) {
    if (line.find(text) != std::string::npos) return true;
  }
  return false;
}

Outcome RunningEngine::end_with(int signal) {
  kill(process_, signal);
  Outcome outcome;
  for (std::string line = next_line(); !line.empty(); line = next_line()) outcome.output += line;
  outcome.status = exit_status(pclose(std::exchange(pipe_, nullptr)));
  return outcome;
}

}  // namespace polmd::test
