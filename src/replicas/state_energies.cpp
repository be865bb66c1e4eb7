#include "replicas/state_energies.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <mutex>
#include <optional>
#include <utility>

#include "dynamics/backup.hpp"
#include "forces/evaluator.hpp"
#include "physics/units.hpp"

namespace polmd {
namespace {

/// Whether VDW-LAMBDA acts on that term and on no other.
bool van_der_waals_stands_apart(const System& system) {
  return system.van_der_waals && !system.dispersion &&
         !(system.electrostatics && system.electrostatics->repulsion);
}

}  // namespace

struct StateEnergies::Part {
  Lambdas lambdas;
  bool van_der_waals = false;

  std::mutex mutex;
  std::unique_ptr<Device> device;
  std::optional<Evaluator> evaluator;
  std::optional<Backup> unused_memory;  ///< of the evaluator, before its first lists
};

StateEnergies::StateEnergies(const SetPlan& plan, DeviceOpener open, Precision precision)
    : plan_(plan),
      open_(std::move(open)),
      precision_(precision),
      splits_(van_der_waals_stands_apart(plan.input.system)) {
  for (const ReplicaState& state : plan.states) {
    Lambdas rest = state.lambdas;
    Part* van_der_waals = nullptr;
    if (splits_)
      van_der_waals = &part_at({.van_der_waals = std::exchange(rest.van_der_waals, 1)}, true);
    parts_of_state_.push_back({van_der_waals, &part_at(rest, false)});
  }
}

StateEnergies::~StateEnergies() = default;

StateEnergies::Part& StateEnergies::part_at(const Lambdas& lambdas, bool van_der_waals) {
  for (Part& part : parts_) {
    if (part.lambdas == lambdas && part.van_der_waals == van_der_waals) return part;
  }
  Part& part = parts_.emplace_back();
  part.lambdas = lambdas;
  part.van_der_waals = van_der_waals;
  return part;
}

double StateEnergies::energy_of(Part& part, const PhasePoint& phase) {
  const std::scoped_lock lock(part.mutex);
  if (!part.unused_memory) {
    System system = plan_.input.system_at(part.lambdas);
    if (part.van_der_waals) {
      system.valence = {};
      system.restraints = {};
      system.charges.reset();
      system.electrostatics.reset();
      system.outer_field.reset();
    } else if (splits_) {
      system.van_der_waals.reset();
    }
    if (!part.device) part.device = open_();
    part.evaluator.emplace(*part.device, system, plan_.input.configuration, precision_);
    part.unused_memory.emplace(*part.device, part.evaluator->force_field().memory()).save();
  }
  part.unused_memory->restore();
  if (!part.van_der_waals) return part.evaluator->evaluate(phase.positions, phase.lattice).energy;
  const std::vector<TermEnergy> terms =
      part.evaluator->evaluate(phase.positions, phase.lattice, Detail::breakdown).terms;
  const auto term = std::ranges::find(terms, Term::van_der_waals, &TermEnergy::term);
  return term != terms.end() ? term->energy : 0;
}

std::vector<double> StateEnergies::evaluate(const PhasePoint& phase, int own_state,
                                            std::span<const int> states) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  const Parts own = parts_of_state_[own_state];
  std::map<const Part*, double> known{{nullptr, 0}};
  const auto energy = [&](Part* part) {
    const auto [entry, is_new] = known.try_emplace(part, infinity);
    try {
      if (is_new) entry->second = energy_of(*part, phase);
    } catch (const NumericalFault&) {
      if (part == own.van_der_waals || part == own.rest) throw;
    }
    return entry->second;
  };

  const double wall = energy(own.van_der_waals) +
                      hopeless * units::gas_constant * plan_.states[own_state].temperature;
  std::vector<double> energies(states.size());
  // Each replica begins at another state, so that they seldom wait for the same part.
  for (std::size_t turn = 0; turn < states.size(); ++turn) {
    const std::size_t place = (own_state + turn) % states.size();
    const auto [van_der_waals, rest] = parts_of_state_[states[place]];
    energies[place] =
        energy(van_der_waals) < wall ? energy(van_der_waals) + energy(rest) : infinity;
  }
  return energies;
}

}  // namespace polmd
