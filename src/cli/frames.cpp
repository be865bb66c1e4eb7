#include "cli/frames.hpp"

#include <fmt/format.h>

#include "cli/session.hpp"
#include "forces/force_field.hpp"

namespace polmd::cli {

void for_each_frame(const Input& input, const std::function<void(const Configuration&)>& report) {
  TrajectoryReader reader = input.open_trajectory();
  while (const Frame* frame = reader.next()) {
    const Configuration configuration = input.configuration_of(*frame, reader);
    if (reader.number() > 1) {
      fmt::print("\n Analysis for Archive Structure :{:16}\n", reader.number());
    }
    try {
      report(configuration);
    } catch (const NumericalFault& failure) {
      save_failed_structure(input, configuration);
      throw NumericalFault(failure.fault, fmt::format("{}: {}", reader.place(), failure.what()));
    }
    flush_output();
  }
}

}  // namespace polmd::cli
