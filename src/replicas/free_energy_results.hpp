// The results of a free-energy job, finished or not, from the samples that it has stored.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "replicas/exchange.hpp"
#include "replicas/sample_files.hpp"

namespace polmd {

struct LegResult {
  std::string name;  ///< "liquid" or "gas"
  StoredStates stored;
  double sampled_time = 0;  ///< ps after the equilibration, in the window that has least
  std::optional<FreeEnergies> reduced = {};         ///< in kT; none while a window has no sample
  std::vector<ExchangeLedger::Tally> tallies = {};  ///< empty if the windows ran apart

  /// In kcal/mol.
  Estimate energy(const Estimate& in_kt) const;
};

/// The liquid leg less the gas leg, in kcal/mol.
struct Transfer {
  Estimate mbar, bar;
  /// Whether the states span all of the ligand's coupling. The sign is then that of the transfer
  /// into the liquid, whichever way the states are listed.
  bool is_hydration = false;
};

/// BASE.free-energy, which holds a folder for each leg.
std::filesystem::path free_energy_folder(const std::filesystem::path& coordinates);

/// The folders of the legs that a job has begun, the liquid first. Empty for any other folder.
std::vector<std::filesystem::path> leg_folders(const std::filesystem::path& job_folder);

/// Throws an `InputError` for a damaged file.
LegResult analyze_leg(const std::filesystem::path& leg_folder);

/// Reasons not to trust the result, with what to do: poor overlap, a trend, or too few samples.
std::vector<std::string> doubts_about(const LegResult& leg);

/// None unless there are two legs with results for the same states.
std::optional<Transfer> transfer_of(const std::vector<LegResult>& legs);

}  // namespace polmd
