// What `engine check` says of a run's methods and keywords.
#pragma once

#include "tasks/dynamic_start.hpp"
#include "tasks/settings.hpp"

namespace polmd::cli {

void describe_run(const RunPlan& plan, const RunStart& start);

/// The text leaves out the routine settings, unless all are wanted.
void describe_settings(const SettingsSurvey& survey, bool all);

}  // namespace polmd::cli
