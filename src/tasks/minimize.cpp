#include "tasks/minimize.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "forces/evaluator.hpp"

namespace polmd {
namespace {

/// A force beyond those of any thermal motion, in kcal/mol/Å.
constexpr double overlap_force = 300;
/// The least RMS gradient that stands clear of the rounding of mixed precision, in kcal/mol/Å.
constexpr double mixed_resolution = 0.005;
/// Dipoles converged to this many debye per kcal/mol/Å of gradient add about 1% of noise to it.
constexpr double dipole_tolerance_per_gradient = 1e-3;
/// What the solver can reach in double precision, in debye.
constexpr double least_dipole_tolerance = 1e-12;

/// Notices a descent that only wanders in noise.
class ProgressWatch {
 public:
  bool stalled_at(const Iteration& iteration) {
    if (iteration.energy < energy_ || iteration.rms_gradient < gradient_) {
      last_record_ = iteration.number;
    }
    energy_ = std::min(energy_, iteration.energy);
    gradient_ = std::min(gradient_, iteration.rms_gradient);
    return iteration.number - last_record_ > patience;
  }

 private:
  static constexpr int patience = 200;  // iterations

  double energy_ = std::numeric_limits<double>::infinity();
  double gradient_ = std::numeric_limits<double>::infinity();
  std::int64_t last_record_ = 0;
};

System system_for(Stage stage, System system, double rms_goal) {
  if (stage == Stage::overlaps) {
    system.electrostatics.reset();
    system.charges.reset();
  }
  if (system.electrostatics && system.electrostatics->polarization) {
    Polarization& dipoles = *system.electrostatics->polarization;
    const double needed =
        std::max(dipole_tolerance_per_gradient * rms_goal, least_dipole_tolerance);
    if (needed < dipoles.tolerance) {
      dipoles.tolerance = needed;
      // POLAR-ITER was chosen for the user's own tolerance.
      dipoles.iteration_limit = std::max(dipoles.iteration_limit, Polarization{}.iteration_limit);
    }
  }
  return system;
}

struct Minimizer {
  Device& device;
  const System& system;
  Configuration& configuration;
  const MinimizeSettings& settings;
  const std::function<void(const Iteration&)>& observe;
  Iteration iteration = {};

  Termination run() {
    if (system.van_der_waals && (system.electrostatics || system.charges)) descend(Stage::overlaps);
    if (settings.precision == Precision::mixed) {
      const std::optional<Termination> ending = descend(Stage::mixed);
      if (ending == Termination::iteration_limit) return *ending;
      if (ending == Termination::converged && settings.rms_gradient >= mixed_resolution)
        return *ending;
    }
    return *descend(Stage::full);
  }

  /// Empty if the stage is skipped.
  std::optional<Termination> descend(Stage stage) {
    const bool mixed = stage == Stage::mixed;
    const double rms_goal = std::max(settings.rms_gradient, mixed ? mixed_resolution : 0);
    const auto reached = [&](const SurfacePoint& point) {
      return stage == Stage::overlaps ? longest(point.gradient) <= overlap_force
                                      : active_rms(point) <= rms_goal;
    };

    const System terms = system_for(stage, system, rms_goal);
    Evaluator evaluator(device, terms, configuration, mixed ? Precision::mixed : Precision::full);
    const Surface surface = [&](AtomVectors positions) -> std::optional<SurfacePoint> {
      try {
        return evaluate(evaluator, std::move(positions));
      } catch (const NumericalFault&) {
        return std::nullopt;
      }
    };
    // What fails in mixed precision may yet work in double.
    std::optional<SurfacePoint> start =
        mixed ? surface(configuration.positions) : evaluate(evaluator, configuration.positions);
    if (!start || (stage == Stage::overlaps && reached(*start))) return std::nullopt;

    Lbfgs lbfgs(device, surface, std::move(*start));
    ProgressWatch watch;
    iteration.stage = stage;
    iteration.move.reset();
    for (;; ++iteration.number) {
      record(lbfgs.point());
      if (reached(lbfgs.point())) return Termination::converged;
      if (iteration.number >= settings.iteration_limit) return Termination::iteration_limit;
      if (watch.stalled_at(iteration)) return Termination::no_progress;
      const std::optional<Move> move = lbfgs.advance();
      if (!move) return Termination::no_progress;
      iteration.move = move;
    }
  }

  SurfacePoint evaluate(Evaluator& evaluator, AtomVectors positions) {
    ++iteration.evaluations;
    Evaluation result = evaluator.evaluate(positions, configuration.cell.lattice());
    for (int atom = 0; atom < system.atom_count(); ++atom) {
      if (system.inactive.has(atom)) result.gradient[atom] = {};
    }
    return {std::move(positions), result.energy, std::move(result.gradient)};
  }

  double active_rms(const SurfacePoint& point) const {
    return norm(point.gradient) / std::sqrt(system.active_count());
  }

  void record(const SurfacePoint& point) {
    configuration.positions = point.positions;
    for (const MasslessSite& site : system.massless_sites) {
      configuration.positions[site.site] = site.position(point.positions.data());
    }
    iteration.energy = point.energy;
    iteration.rms_gradient = active_rms(point);
    observe(iteration);
  }
};

}  // namespace

Minimization minimize(Device& device, const System& system, Configuration& configuration,
                      const MinimizeSettings& settings,
                      const std::function<void(const Iteration&)>& observe) {
  Minimizer minimizer{device, system, configuration, settings, observe};
  const Termination ending = minimizer.run();
  return {ending, minimizer.iteration};
}

}  // namespace polmd
