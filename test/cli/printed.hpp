// Runs the engine on a copy of an example, and reads its output as drivers do.
#pragma once

#include <sstream>
#include <string>
#include <vector>

#include "support/catch.hpp"
#include "support/engine.hpp"

namespace polmd::test {

/// A copy of one of the examples: system.xyz and params.key.
struct Example : TemporaryFolder {
  explicit Example(const std::string& name, const std::string& more_keywords = "") {
    copy_in("examples/" + name);
    write("params.key", read("params.key") + more_keywords);
  }

  /// The output of a run that must succeed, and must not look to a driver as if it had failed.
  std::string run(const std::string& arguments, const std::string& environment = "") const {
    const Outcome outcome = run_engine(*this, arguments, environment);
    INFO(arguments << "\n" << outcome.errors);
    REQUIRE(outcome.status == 0);
    for (const char* word : {"error", "Error", "Version", "Unable to Continue", "nan", "D+"}) {
      CHECK_THAT(outcome.output + outcome.errors, !ContainsSubstring(word));
    }
    return outcome.output;
  }

  /// The message of a run that must fail.
  std::string refusal(const std::string& arguments, const std::string& environment = "") const {
    const Outcome outcome = run_engine(*this, arguments, environment);
    INFO(arguments << "\n" << outcome.errors);
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.output, ContainsSubstring("Tinker is Unable to Continue"));
    return outcome.errors;
  }
};

/// The lines that hold `label`.
inline std::vector<std::string> lines_with(const std::string& label, const std::string& text) {
  std::vector<std::string> found;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (line.find(label) != std::string::npos) found.push_back(line);
  }
  return found;
}

/// The numbers that follow the first `label`, up to the next word.
inline std::vector<double> numbers_after(const std::string& label, const std::string& text) {
  REQUIRE_THAT(text, ContainsSubstring(label));
  std::istringstream rest(text.substr(text.find(label) + label.size()));
  std::vector<double> numbers;
  for (double number = 0; rest >> number;) numbers.push_back(number);
  return numbers;
}

inline double number_after(const std::string& label, const std::string& text) {
  return numbers_after(label, text).at(0);
}

}  // namespace polmd::test
