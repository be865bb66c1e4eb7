// What a frame holds for each atom, and the sums of that which the log prints.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "dynamics/simulation.hpp"
#include "forces/evaluator.hpp"
#include "tasks/dynamic_frames.hpp"

namespace polmd {

/// By atom type. Those that the key does not ask for are empty.
struct FrameSums {
  using ByType = std::map<int, Vec3d>;

  ByType charge_dipoles, static_dipoles, induced_dipoles;  ///< debye
  ByType velocities;                                       ///< Å/ps
};

/// Induces dipoles apart from a run, whose bits it so leaves alone, to learn the fields behind
/// them.
class FieldProbe {
 public:
  /// `series` replaces that of the system's polarization.
  FieldProbe(Device& device, const System& system, const Configuration& first, Precision precision,
             const std::vector<double>& series, bool with_exchange);

  /// In debye.
  std::vector<Vec3d> dipoles(const Configuration& configuration);
  /// In MV/cm; only without exchange polarization.
  std::vector<Vec3d> fields(const Configuration& configuration);

 private:
  std::vector<Vec3d> induce(const Configuration& configuration);

  System system_;
  Evaluator evaluator_;
};

/// Finds the dipoles, fields and sums that the SAVE-… keywords ask for.
class FrameVectors {
 public:
  /// `system` is the input's with the grids of the run. The input must outlive the object.
  FrameVectors(Device& device, const Input& input, const System& system, const Configuration& first,
               Precision precision);

  /// At the end of a step.
  FrameSums complete(SavedFrame& frame, const Simulation& simulation);

 private:
  void add_permanent_dipoles(SavedFrame& frame, const Simulation& simulation) const;
  FrameSums::ByType by_type(const std::vector<Vec3d>& vectors) const;

  const Input& input_;
  std::optional<FieldProbe> direct_dipoles_, direct_fields_, total_fields_;
};

}  // namespace polmd
