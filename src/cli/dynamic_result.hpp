// What `engine dynamic --json` holds.
#pragma once

#include "tasks/dynamic.hpp"

namespace polmd::cli {

double nanoseconds_per_day(const RunSummary& summary, const RunPlan& plan);

void record_plan(const RunPlan& plan, const RunStart& start);

/// The step and the time, in ps, count from the start of this run.
void record_saved_frame(std::int64_t step, double time, const Observables<double>& state,
                        const Cell& cell);

void record_ending(Ending ending);
void record_summary(const RunSummary& summary, const RunPlan& plan, const RunFiles& files);

}  // namespace polmd::cli
