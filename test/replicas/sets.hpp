// Jobs with several replicas, as a user makes them.
#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <string>
#include <thread>
#include <vector>

#include "dynamics/job.hpp"
#include "io/files.hpp"

namespace polmd::test {

/// The first water of a dimer is switched off in four states.
class DimerJob : public Job {
 public:
  explicit DimerJob(const std::string& key_lines = "")
      : Job("water-dimer", "ligand -1 3\nintegrator baoab\ntime-step 0.5\n" + key_lines) {
    write("lambdas", "0 0.7\n0 1\n0.5 1\n1 1\n");
  }

  Outcome run(const std::string& arguments, const std::string& launcher = "") const {
    return run_engine(*this, arguments, launcher);
  }

  /// The log of a job that has to succeed.
  std::string succeed(const std::string& arguments, const std::string& launcher = "") const {
    const Outcome outcome = run(arguments, launcher);
    INFO(outcome.errors);
    REQUIRE(outcome.status == 0);
    return outcome.output;
  }

  /// The contents of all files in all folders, less the private part of each checkpoint.
  std::map<std::string, std::string> tree() const {
    std::map<std::string, std::string> all;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(path())) {
      if (entry.is_directory()) continue;
      const std::string bytes = contents(entry.path());
      all[entry.path().lexically_relative(path())] =
          bytes.substr(0, bytes.find("exact-fingerprint"));
    }
    return all;
  }

  void check_equals(const DimerJob& other) const {
    const auto mine = tree();
    const auto theirs = other.tree();
    for (const auto& [name, bytes] : mine) {
      INFO(name);
      CHECK(theirs.contains(name));
    }
    for (const auto& [name, bytes] : theirs) {
      INFO(name);
      CHECK((mine.contains(name) && mine.at(name) == bytes));
    }
  }

  /// Waits until a running job has added to a file.
  void await_growth(const std::string& name) const {
    const std::uintmax_t before = length_of(*this / name);
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(60);
    while (length_of(*this / name) <= before && std::chrono::steady_clock::now() < deadline) {
      std::this_thread::sleep_for(std::chrono::microseconds(200));
    }
    REQUIRE(length_of(*this / name) > before);
  }
};

inline const std::string free_energy =
    "free-energy system.xyz params.key --schedule lambdas --temperature 100 --equilibration 0.004 "
    "--sample-interval 0.002 --save-interval 0.005 ";
inline const std::string copies =
    "dynamic system.xyz params.key --replicas 3 --temperature 100 --save-interval 0.005 ";
inline const std::string ladder = copies + "--max-temperature 130 --exchange-interval 0.002 ";

/// One column of the rows of a CSV file that start with a digit.
inline std::vector<double> column_of(const std::string& table, int column) {
  std::vector<double> values;
  for (Token rest{nullptr, table}; !rest.text.empty();) {
    std::string_view line = take_line(rest).text;
    if (line.empty() || !is_digit(line.front())) continue;
    for (int passed = 0; passed < column; ++passed) line.remove_prefix(line.find(',') + 1);
    values.push_back(std::stod(std::string(line)));
  }
  return values;
}

}  // namespace polmd::test
