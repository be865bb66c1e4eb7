#pragma once

#include <string>

#include "report/page.hpp"
#include "report/run_statistics.hpp"

namespace polmd {

/// What is known of a run besides its table.
struct RunIdentity {
  std::string table_name;
  bool unfinished = false;  ///< it is still going, or was killed
};

void add_run(Page& page, const RunIdentity& run, const ThermoTable& table,
             const RunStatistics& statistics);

}  // namespace polmd
