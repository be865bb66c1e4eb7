#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "io/index_rows.hpp"
#include "model/constraints.hpp"
#include "model/short_range.hpp"
#include "model/system.hpp"
#include "physics/barostat.hpp"

namespace polmd {

struct Bath {
  struct Ramp {
    double final_temperature;  ///< K
    double start;              ///< total time, ps
    double length;             ///< ps
  };

  double temperature = 298;  ///< K
  /// In ps: τ, the inverse of Langevin's friction, or the mean time between an atom's collisions.
  double coupling_time = 0.2;
  Heating method = Heating::bussi;
  std::optional<Ramp> ramp = {};
};

enum class Pressing : std::uint8_t { bussi, berendsen, nose_hoover, monte_carlo };

struct Barostat {
  Pressing method = Pressing::bussi;
  CellFreedom freedom = CellFreedom::isotropic;
  double pressure = 1;  ///< atm

  // All but Monte Carlo
  double coupling_time = 2;         ///< ps
  double compressibility = 4.6e-5;  ///< 1/atm

  // Monte Carlo
  std::int64_t trial_interval = 25;  ///< steps
  VolumeMoves moves = {.largest = 100, .isotropic_share = 0.5};
  IndexRows groups = {};  ///< the atoms that move as one; those in none stay
};

/// The short-range nonbonded forces, as a third level of RESPA.
struct MiddleLevel {
  int steps = 1;  ///< in a time step; a divisor of the inner steps
  ShortRanges ranges = {};
};

/// How a system is moved through time.
struct Scheme {
  double time_step = 0.001;  ///< ps
  double time_origin = 0;    ///< a step ends at the total time time_origin + step Δt
  int inner_steps = 1;       ///< of the bonded terms; more than one is RESPA
  std::optional<MiddleLevel> middle = {};
  std::optional<double> beeman_mixing = {};  ///< chooses Beeman's velocities over Verlet's
  std::optional<Bath> bath = {};             ///< none at constant energy or enthalpy
  std::optional<Barostat> barostat = {};     ///< none at constant volume
  std::vector<Constraint> constraints = {};
  double constraint_tolerance = 1e-6;   ///< relative
  std::vector<double> masses = {};      ///< g/mol; if empty, those of the system
  double first_temperature = 0;         ///< K, of the velocities that are drawn if none are given
  std::int64_t removal_interval = 100;  ///< steps between removals of overall motion; 0 for never
  std::optional<int> degrees_of_freedom = {};
  std::uint64_t seed = 0;

  double lag_weight() const { return beeman_mixing ? 1 / *beeman_mixing : 0; }
  int middle_steps() const { return middle ? middle->steps : 1; }
  double inner_time_step() const { return time_step / inner_steps; }
  bool heats_by(Heating method) const { return bath && bath->method == method; }
  bool conserves_momentum() const {
    return !heats_by(Heating::andersen) && !heats_by(Heating::langevin);
  }
};

/// Those that the integrator uses, which are 0 for the atoms that it does not move.
std::vector<double> masses_of(const System& system, const Scheme& scheme);

/// The ways in which the system can move as a whole, if they start at rest and stay so but for
/// rounding. A lone atom has no other motion, so it keeps this one.
int overall_modes(const System& system, const Scheme& scheme);

/// The scheme's own count if it has one, else all but the constraints and the overall modes.
int degrees_of_freedom(const System& system, const Scheme& scheme);

/// The scheme's baths in the units of the kernels.
Thermostat thermostat_of(const System& system, const Scheme& scheme);
Surroundings surroundings_of(const System& system, const Scheme& scheme);

}  // namespace polmd
