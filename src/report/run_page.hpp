#pragma once

#include <string>

#include "report/run_statistics.hpp"

namespace polmd {

/// What is known of a run besides its table.
struct RunIdentity {
  std::string title;
  std::string table_name;
  bool unfinished = false;  ///< it is still going, or was killed
};

std::string run_page(const RunIdentity& run, const ThermoTable& table,
                     const RunStatistics& statistics);

}  // namespace polmd
