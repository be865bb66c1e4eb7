// What a run of dynamics will do, from the command line, the keywords and the defaults.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "dynamics/scheme.hpp"
#include "model/input.hpp"

namespace polmd {

/// In the order of Tinker's modes.
enum class Ensemble : std::uint8_t { nve, nvt, nph, npt };

/// What the caller asks for. The keywords, then the defaults, fill in the rest.
struct RunRequest {
  std::optional<std::int64_t> steps = {};
  std::optional<double> time_step = {};      ///< fs
  std::optional<double> save_interval = {};  ///< ps
  std::optional<Ensemble> ensemble = {};
  std::optional<double> temperature = {};  ///< K
  std::optional<double> pressure = {};     ///< atm
  std::optional<double> end_time = {};     ///< ps, over this run and those that it continues
};

struct RunPlan {
  Scheme scheme;
  bool respa = false;
  std::vector<std::string> stand_ins;  ///< the methods that run in place of those named
  std::int64_t steps = 0;
  std::optional<double> end_time = {};  ///< ps; the run ends there if its steps last
  std::int64_t steps_per_frame = 0;
  std::int64_t steps_per_average = 0;  ///< 0 for no averages
  bool verbose = false;                ///< every step is reported

  /// The whole number of steps, at least one, that is nearest to a time in ps.
  std::int64_t steps_in(double time) const;
  /// In ps.
  double time_of(std::int64_t count) const { return static_cast<double>(count) * scheme.time_step; }
};

/// Throws an `InputError` for what the engine cannot run.
RunPlan plan_run(const Input& input, const RunRequest& request);

}  // namespace polmd
