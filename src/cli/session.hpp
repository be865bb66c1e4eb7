// The first steps of every subcommand that works on a system, and the last of one that fails.
#pragma once

#include <memory>

#include "cli/command.hpp"
#include "cli/output.hpp"
#include "device/device.hpp"
#include "forces/force_term.hpp"
#include "model/input.hpp"
#include "tasks/device_choice.hpp"

namespace polmd::cli {

/// Prints warnings and ECHO lines.
void report_messages(const Messages& messages);

/// Loads the files that the arguments name, and reports their messages.
Input open_input(const Arguments& arguments, Use purpose);

Digits digits_of(const Input& input);

/// What a subcommand is about to do.
struct Workload {
  Precision precision = Precision::full;  ///< unless --precision says otherwise
  double evaluations = 1;                 ///< about how many, which tells whether a GPU pays
  bool profiled = false;
};

struct Hardware {
  std::unique_ptr<Device> device;
  Precision precision = Precision::full;
};

/// Follows --device, --threads and --no-graphs.
DeviceRequest device_request(const Arguments& arguments, bool profiled = false);

/// Follows --precision.
Precision precision_of(const Arguments& arguments, Precision usual);
const char* name_of(Precision precision);

/// The CPU, whichever device the arguments name.
std::unique_ptr<Device> open_processor(const Arguments& arguments, const Input& input);

/// Follows --device, --precision, --threads and --no-graphs, then the environment and the keywords,
/// and says in one line what it took.
Hardware open_hardware(const Arguments& arguments, const Input& input, const Workload& workload);

/// Saves the structure at which the forces failed as BASE.err, which drivers look for. If that
/// fails it only warns, since the caller has the first failure to report.
void save_failed_structure(const Input& input, const Configuration& configuration);

}  // namespace polmd::cli
