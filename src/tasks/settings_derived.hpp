// What the keyword table cannot tell: values that depend on the system, on other keywords or on the
// command line, and the keywords that only some methods read.
#pragma once

#include <map>
#include <optional>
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

/// By the name of the keyword.
std::map<std::string_view, DerivedSetting> derived_settings(const Input& input,
                                                            const RunRequest& request,
                                                            const RunPlan& plan);

/// What a run would need for the keyword to act, such as "a barostat"; empty if it has that.
std::optional<std::string_view> unmet_need(std::string_view name, const Input& input,
                                           const RunPlan& plan);

}  // namespace polmd
