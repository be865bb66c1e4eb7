// What the two stages of `bar` print and record. Drivers parse the labels, which are Tinker9's.
#pragma once

#include <filesystem>

#include "tasks/bar_analysis.hpp"
#include "tasks/bar_energies.hpp"

namespace polmd::cli {

void report_bar_energies(const StatePair& states, const BarFile& file,
                         const std::filesystem::path& path);
void report_bar_analysis(const BarFile& file, const BarAnalysis& analysis);

}  // namespace polmd::cli
