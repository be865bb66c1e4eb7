#pragma once

#include <cstdint>
#include <optional>

#include "model/system.hpp"

namespace polmd {

/// Bussi's thermostat.
struct Bath {
  double temperature = 298;    ///< K
  double coupling_time = 0.2;  ///< ps
};

/// How a system is moved through time.
struct Scheme {
  double time_step = 0.001;                  ///< ps
  int inner_steps = 1;                       ///< of the bonded terms; more than one is RESPA
  std::optional<double> beeman_mixing = {};  ///< chooses Beeman's velocities over Verlet's
  std::optional<Bath> bath = {};             ///< none at constant energy
  double first_temperature = 0;         ///< K, of the velocities that are drawn if none are given
  std::int64_t removal_interval = 100;  ///< steps between removals of overall motion; 0 for never
  std::optional<int> degrees_of_freedom = {};
  std::uint64_t seed = 0;

  double lag_weight() const { return beeman_mixing ? 1 / *beeman_mixing : 0; }
};

/// The ways in which the system can move as a whole at no cost. They start at rest and the forces
/// keep them so, but for rounding. A lone atom has no other motion, so it keeps this one.
int overall_modes(const System& system);

/// The scheme's own count if it has one, else all but the overall modes.
int degrees_of_freedom(const System& system, const Scheme& scheme);

}  // namespace polmd
