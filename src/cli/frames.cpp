#include "cli/frames.hpp"

#include <fmt/format.h>

#include <cmath>

#include "cli/progress_meter.hpp"
#include "cli/result.hpp"
#include "cli/session.hpp"
#include "forces/force_field.hpp"

namespace polmd::cli {

void for_each_frame(const Input& input,
                    const std::function<void(const Configuration&, Json&)>& report) {
  TrajectoryReader reader = input.open_trajectory();
  ProgressMeter meter({.unit = "frames", .total = std::llround(input.rough_frame_count)});
  while (const Frame* frame = reader.next()) {
    const Configuration configuration = input.configuration_of(*frame, reader);
    if (reader.number() > 1) {
      fmt::print("\n Analysis for Archive Structure :{:16}\n", reader.number());
    }
    Json result{{"frame", reader.number()}};
    try {
      report(configuration, result);
    } catch (const NumericalFault& failure) {
      save_failed_structure(input, configuration);
      throw NumericalFault(failure.fault, fmt::format("{}: {}", reader.place(), failure.what()));
    }
    record_frame(result);
    flush_output();
    meter.update(reader.number());
  }
}

}  // namespace polmd::cli
