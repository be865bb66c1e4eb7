#include "cli/check_settings.hpp"

#include <fmt/format.h>

#include "cli/dynamic_methods.hpp"
#include "cli/dynamic_result.hpp"
#include "cli/output.hpp"
#include "cli/result.hpp"

namespace polmd::cli {
namespace {

void describe_idle_lines(const std::vector<IdleLine>& lines) {
  if (!lines.empty()) print_heading("Lines Without Effect on This Run");
  Json list = Json::array();
  for (const auto& [name, origin, order, reason] : lines) {
    fmt::print("   {:19} {}: {}\n", name, origin, reason);
    list.append({{"name", name}, {"origin", origin}, {"reason", reason}});
  }
  record("without_effect", list);
}

}  // namespace

void describe_run(const RunPlan& plan, const RunStart& start) {
  print_heading("Dynamics");
  print_settings(describe_lengths(plan, start.steps));
  print_settings(describe_methods(plan, start.progress.time()));
  record_plan(plan, start);
  record("steps", start.steps);
}

void describe_settings(const SettingsSurvey& survey, bool all) {
  print_heading("Settings in Force");
  Json list = Json::array();
  int hidden = 0;
  for (const auto& [name, value, origin, routine] : survey.in_force) {
    list.append({{"name", name}, {"value", value}, {"origin", origin}});
    if (routine && !all) {
      ++hidden;
    } else {
      fmt::print("   {:19} {:23} {}\n", name, value, origin);
    }
  }
  if (hidden > 0) fmt::print("\n   --all adds {} constants of the force field.\n", hidden);
  record("settings", list);
  describe_idle_lines(survey.idle);
}

}  // namespace polmd::cli
