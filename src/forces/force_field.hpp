#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "forces/electrostatic_term.hpp"
#include "forces/force_term.hpp"
#include "forces/predictor.hpp"
#include "model/short_range.hpp"
#include "model/system.hpp"

namespace polmd {

/// The groups of terms that a multiple-time-step integrator evaluates at different rates. The
/// whole energy is the bonded and the nonbonded; `short_range` is a model of a part of the second.
enum class Level : std::uint8_t { bonded, short_range, nonbonded };

struct ForceSettings {
  Precision precision = Precision::full;
  Succession succession = Succession::unrelated;
  std::optional<ShortRanges> short_ranges = {};  ///< without them there is no such level
};

/// Forces that cannot be computed at the present positions.
class NumericalFault : public std::runtime_error {
 public:
  NumericalFault(Fault cause, const std::string& message)
      : std::runtime_error(message), fault(cause) {}

  Fault fault;
};

/// All terms of a system on one device, with the positions and the cell that they read.
class ForceField {
 public:
  /// The configuration is the first one, which also sizes the lists.
  ForceField(Device& device, const System& system, const Configuration& configuration,
             const ForceSettings& settings);
  ~ForceField();

  Buffer<Vec3d>& positions() { return positions_; }
  const Buffer<Vec3d>& positions() const { return positions_; }
  Scalar<Lattice>& lattice() { return lattice_; }
  const Scalar<Lattice>& lattice() const { return lattice_; }
  Scalar<Status>& status() { return status_; }

  /// Valid until the next `recover`.
  Program evaluate(Level level, Detail detail);
  Program evaluate_all(Detail detail);
  bool has(Level level) const { return level != Level::short_range || short_range_; }

  /// Brings an alternating field to the time of a count of steps in device memory.
  Program follow_clock(const std::int64_t* steps_done, double time_step) const;

  /// Runs an evaluation at positions near the last ones but off the trajectory. The dipoles start
  /// from the last solution, and the predictor's history stays as it is.
  Program aside(const Program& evaluation) const;

  /// Where `evaluate` leaves its results in device memory. These addresses never change.
  GradientShares gradient(Level level) const;
  LevelGradients gradients() const;
  const Totals* totals(Level level) const;
  /// The totals of the whole system, once `evaluate_all` has measured them.
  Totals download_totals() const;

  /// After `evaluate_all` with `Detail::breakdown` and no short ranges; in the order of `Term`.
  std::vector<TermEnergy> breakdown() const;
  /// For one of those terms; see `ForceTerm`. The atoms' energies are empty only if there is no way
  /// to divide it.
  bool list_items(Term term, const ItemVisitor& visit) const;
  std::vector<double> atom_energies(Term term) const;

  /// Of the last evaluation, in the laboratory frame and input order; empty if there are none.
  /// Partial charges count as multipoles.
  std::vector<Multipole<double>> multipoles() const;
  std::vector<Vec3d> induced_dipoles() const;
  SolverEffort solver_effort() const;

  /// Waits for the device and looks at its status. Returns false if all is well. If a list ran
  /// full, grows it and returns true: the caller then restores its state, builds its programs anew
  /// and repeats the work. Any other fault is cleared and thrown as a `NumericalFault` that names
  /// the atoms.
  bool recover();

  /// The device memory, besides positions and lattice, that fixes the bits of later evaluations.
  /// Its addresses never change. Call `memory_restored` after writing to it.
  std::vector<Region> memory() const;
  void memory_restored();

 private:
  struct Group;

  static std::unique_ptr<Group> bonded_group(const TermSetup& setup);
  static std::unique_ptr<Group> nonbonded_group(const TermSetup& setup, Succession succession);
  Group& group(Level level) const;
  std::vector<Group*> groups() const;
  std::vector<ForceTerm*> terms() const;
  std::vector<ForceTerm*> reporters_of(Term term) const;

  Buffer<Vec3d> positions_;
  Scalar<Lattice> lattice_;
  Scalar<Status> status_;
  Scalar<double> field_factor_;
  double field_frequency_;
  std::vector<double> charges_;
  std::unique_ptr<Group> bonded_, short_range_, nonbonded_;
};

}  // namespace polmd
