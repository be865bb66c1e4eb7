// Runs the executable as a user does.
#pragma once

#include <cstdio>
#include <string>

#include "support/files.hpp"

namespace polmd::test {

struct Outcome {
  int status = 0;  ///< the exit status, or 128 plus the signal
  std::string output;
  std::string errors;
};

/// Runs the `engine` beside the tests in `folder`, with no input. A shell splits `arguments`, and
/// `environment`, which is of the form "NAME=value NAME=value" or "ulimit -f 8;".
Outcome run_engine(const TemporaryFolder& folder, const std::string& arguments,
                   const std::string& environment = "");

/// The same, but the test goes on meanwhile. Killed, if need be, when this object ends.
class RunningEngine {
 public:
  RunningEngine(const TemporaryFolder& folder, const std::string& arguments);
  ~RunningEngine();
  RunningEngine(const RunningEngine&) = delete;
  RunningEngine& operator=(const RunningEngine&) = delete;

  /// Reads up to a line that holds the text. False if the engine ends first.
  bool await(const std::string& text);

  /// Sends the signal and waits for the end. The output is what `await` has not read.
  Outcome end_with(int signal);

 private:
  std::string next_line();

  std::FILE* pipe_;
  int process_;
};

}  // namespace polmd::test
