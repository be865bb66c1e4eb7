// Which value each keyword has in a run of dynamics, and why.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tasks/dynamic_plan.hpp"

namespace polmd {

struct Setting {
  std::string_view name;
  std::string value;
  std::string origin;  ///< "default", "command line", or a file and line
  /// One of the force field's many scales and coefficients, which the key file leaves alone.
  bool routine = false;
};

/// A line of the key file that does nothing in this run.
struct IdleLine {
  std::string_view name;
  std::string origin;
  int order = 0;  ///< among the lines
  std::string reason;
};

struct SettingsSurvey {
  std::vector<Setting> in_force;  ///< in the order of the keyword table
  std::vector<IdleLine> idle;     ///< in the order of the file
};

SettingsSurvey survey_settings(const Input& input, const RunRequest& request, const RunPlan& plan);

}  // namespace polmd
