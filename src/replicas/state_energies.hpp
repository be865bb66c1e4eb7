#pragma once

#include <list>
#include <span>
#include <vector>

#include "dynamics/simulation.hpp"
#include "replicas/set_plan.hpp"
#include "tasks/device_choice.hpp"

namespace polmd {

/// The potential energy of a configuration in the states of a set, for all its replicas on one
/// rank. The van der Waals energy is evaluated once for each of its lambdas, and the rest, with the
/// dipoles, once for each of its own. No result depends on what was evaluated before.
class StateEnergies {
 public:
  /// A state whose van der Waals energy exceeds that of the configuration's own by this many kT has
  /// no weight, and atoms so close that the dipoles may diverge.
  static constexpr double hopeless = 1000;

  /// The plan must outlive the object.
  StateEnergies(const SetPlan& plan, DeviceOpener open, Precision precision);
  ~StateEnergies();
  StateEnergies(const StateEnergies&) = delete;
  StateEnergies& operator=(const StateEnergies&) = delete;

  /// In kcal/mol, for each of the states; infinite in one that is hopeless or whose forces fail.
  /// Several threads may call it at once.
  std::vector<double> evaluate(const PhasePoint& phase, int own_state, std::span<const int> states);

 private:
  struct Part;
  struct Parts {
    Part* van_der_waals;  ///< null if the rest includes it
    Part* rest;
  };

  Part& part_at(const Lambdas& lambdas, bool van_der_waals);
  double energy_of(Part& part, const PhasePoint& phase);

  const SetPlan& plan_;
  DeviceOpener open_;
  Precision precision_;
  bool splits_;
  std::list<Part> parts_;
  std::vector<Parts> parts_of_state_;
};

}  // namespace polmd
