// Runs of `engine dynamic`, as a user makes them.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "dynamics/systems.hpp"
#include "support/catch.hpp"
#include "support/engine.hpp"

namespace polmd::test {

/// An example in a folder of its own, with a seed.
class Job : public TemporaryFolder {
 public:
  explicit Job(const std::string& example, const std::string& key_lines = "") {
    write("system.xyz", coordinates_of(example));
    write("params.key", key_for(example, "randomseed 7\n" + key_lines));
  }

  Outcome dynamic(const std::string& arguments) const {
    return run_engine(*this, "dynamic system.xyz params.key " + arguments);
  }

  /// The log of a run that has to succeed.
  std::string log_of(const std::string& arguments) const {
    const Outcome outcome = dynamic(arguments);
    INFO(outcome.errors);
    REQUIRE(outcome.status == 0);
    return outcome.output;
  }

  Input input() const { return load({*this / "system.xyz", *this / "params.key"}, Use::dynamics); }

  /// The contents of all files, by name.
  std::map<std::string, std::string> files() const {
    std::map<std::string, std::string> all;
    for (const auto& entry : std::filesystem::directory_iterator(path())) {
      all[entry.path().filename()] = contents(entry.path());
    }
    return all;
  }

  /// The names of the files that only one of two jobs has, or that differ.
  std::string differences(const Job& other) const {
    auto mine = files();
    std::string names;
    for (const auto& [name, bytes] : other.files()) {
      const auto file = mine.extract(name);
      if (!file || file.mapped() != bytes) names += name + " ";
    }
    for (const auto& [name, bytes] : mine) names += name + " ";
    return names;
  }

  /// Leaves the checkpoint as another build would find it.
  void drop_exact_part() const {
    const std::string checkpoint = read("system.ckpt");
    write("system.ckpt", checkpoint.substr(0, checkpoint.find("exact-fingerprint")));
  }

  std::vector<Frame> frames(const std::string& name = "system.arc") const {
    std::vector<Frame> all;
    FrameReader reader(*this / name);
    while (const auto frame = reader.next()) all.push_back(*frame);
    return all;
  }
};

/// The number after each appearance of a label.
inline std::vector<double> figures(const std::string& log, const std::string& label) {
  std::vector<double> values;
  for (auto at = log.find(label); at != std::string::npos; at = log.find(label, at + 1)) {
    values.push_back(std::stod(log.substr(at + label.size(), 40)));
  }
  return values;
}

}  // namespace polmd::test
