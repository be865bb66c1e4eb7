// Runs the executable as a user does.
#pragma once

#include <string>

#include "support/files.hpp"

namespace polmd::test {

struct Outcome {
  int status = 0;  ///< the exit status, or 128 plus the signal
  std::string output;
  std::string errors;
};

/// Runs the `engine` beside the tests in `folder`, with no input. A shell splits `arguments`, and
/// `environment`, which is of the form "NAME=value NAME=value".
Outcome run_engine(const TemporaryFolder& folder, const std::string& arguments,
                   const std::string& environment = "");

}  // namespace polmd::test
