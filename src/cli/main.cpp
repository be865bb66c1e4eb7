#include <array>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <new>
#include <string>

#include "cli/command_line.hpp"
#include "cli/output.hpp"
#include "io/input_error.hpp"

namespace polmd::cli {
namespace {

void run(std::vector<std::string> words) {
  const std::array commands{dynamic_command(),  minimize_command(), analyze_command(),
                            testgrad_command(), testvir_command(),  info_command()};
  if (const auto invocation = read_command_line(commands, std::move(words))) {
    invocation->command->run(invocation->arguments);
  }
  flush_output();
}

/// Drivers know a failed job by Tinker's last line in its log.
int fail(const char* prefix, const char* cause, const char* suffix = "") {
  std::fflush(stdout);
  std::fprintf(stderr, "%s%s%s\n", prefix, cause, suffix);
  std::puts("\n Tinker is Unable to Continue; Terminating the Current Calculation");
  return EXIT_FAILURE;
}

}  // namespace
}  // namespace polmd::cli

int main(int argc, char** argv) {
  using polmd::cli::fail;
  try {
    polmd::cli::run({argv + 1, argv + argc});
    return EXIT_SUCCESS;
  } catch (const polmd::InputError& mistake) {
    return fail("", mistake.what());
  } catch (const polmd::cli::UsageError& mistake) {
    return fail("error: ", mistake.what(), "\nhint: --help lists the arguments");
  } catch (const std::bad_alloc&) {
    return fail("error: ", "out of memory");
  } catch (const std::exception& failure) {
    return fail("error: ", failure.what());
  }
}
