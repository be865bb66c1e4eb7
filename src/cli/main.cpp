#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <new>
#include <string>

#include "cli/command_line.hpp"
#include "cli/output.hpp"
#include "cli/result.hpp"
#include "io/input_error.hpp"

namespace polmd::cli {
namespace {

void run(std::vector<std::string> words) {
  const std::array commands{dynamic_command(), free_energy_command(), minimize_command(),
                            analyze_command(), bar_command(),         testgrad_command(),
                            testvir_command(), convert_command(),     check_command(),
                            report_command(),  keywords_command(),    info_command()};
  // Scripts get JSON even for a command line that cannot be read.
  const auto has = [&](const char* word) { return std::ranges::count(words, word) > 0; };
  if (has("--json") && !has("--help") && !has("-h")) begin_json();
  record("version", POLMD_VERSION);
  if (const auto invocation = read_command_line(commands, std::move(words))) {
    record("command", invocation->command->name);
    invocation->command->run(invocation->arguments);
  }
  flush_output();
  end_json(std::nullopt);
}

/// Drivers know a failed job by Tinker's last line in its log.
int fail(const char* prefix, const char* cause, const char* suffix = "") {
  const std::string message = std::string(prefix) + cause + suffix;
  print_aside(message);
  try {
    end_json(message);
  } catch (const std::exception& failure) {
    print_aside(failure.what());
  }
  std::puts("\n Tinker is Unable to Continue; Terminating the Current Calculation");
  return EXIT_FAILURE;
}

}  // namespace
}  // namespace polmd::cli

int main(int argc, char** argv) {
  using polmd::cli::fail;
  try {
    polmd::cli::run(polmd::cli::words_of({argv, argv + argc}));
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
