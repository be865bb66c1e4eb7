// What the keyword table cannot tell: values that depend on the system, on other keywords or on the
// command line.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "tasks/dynamic_plan.hpp"

namespace polmd {

struct DerivedSetting {
  std::string value;
  std::vector<std::string_view> rivals = {};  ///< other keywords whose later line sets it too
  bool requested = false;                     ///< on the command line
};

/// By the name of the keyword. A cutoff, taper or setting of a mesh is here if a term uses it.
std::map<std::string_view, DerivedSetting> derived_settings(const Input& input,
                                                            const RunRequest& request,
                                                            const RunPlan& plan);

}  // namespace polmd
