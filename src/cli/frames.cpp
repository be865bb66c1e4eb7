#include "cli/frames.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <utility>

#include "cli/session.hpp"
#include "forces/force_field.hpp"

namespace polmd::cli {

double rough_frame_count(const Input& input) {
  constexpr double bytes_per_atom = 64;
  const auto bytes = static_cast<double>(file_size(input.files.coordinates));
  return std::max(1.0, bytes / (bytes_per_atom * input.system.atom_count()));
}

void for_each_frame(const Input& input, const std::function<void(const Configuration&)>& report) {
  FrameReader reader(input.files.coordinates);
  Configuration configuration = input.configuration;
  for (std::int64_t number = 1; auto frame = reader.next(); ++number) {
    if (number > 1) {
      configuration = input.configuration_of(std::move(*frame), reader, configuration.cell);
      fmt::print("\n Analysis for Archive Structure :{:16}\n", number);
    }
    try {
      report(configuration);
    } catch (const NumericalFault& failure) {
      save_failed_structure(input, configuration);
      throw NumericalFault(
          failure.fault,
          fmt::format("{}: frame {}: {}", reader.count_line().place(), number, failure.what()));
    }
    flush_output();
  }
}

}  // namespace polmd::cli
