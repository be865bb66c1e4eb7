#include "tasks/bar_energies.hpp"

#include <fmt/format.h>

#include <future>
#include <string>
#include <utility>

#include "io/files.hpp"
#include "model/restraint_records.hpp"

namespace polmd {
namespace {

void require_same_space(const Input& first, const Input& second) {
  const std::string names =
      fmt::format("{} and {}", first.files.coordinates.string(), second.files.coordinates.string());
  if (first.system.atom_count() != second.system.atom_count()) {
    throw InputError(fmt::format("{} must hold the same atoms, but have {} and {}", names,
                                 first.system.atom_count(), second.system.atom_count()));
  }
  if (first.configuration.cell.box().has_value() != second.configuration.cell.box().has_value()) {
    throw InputError(fmt::format("of {}, only one has a periodic box", names));
  }
}

void take_first_frame(Input& state, const Input& from) {
  TrajectoryReader reader = from.open_trajectory();
  state.configuration = state.configuration_of(*reader.next(), reader);
  if (state.configuration.cell.improvised && from.configuration.cell.improvised) {
    state.configuration.cell = from.configuration.cell;
  }
  state.system = state.system_at(state.alchemy.lambdas);
}

/// Restraints and ACTIVE-SPHERE refer to the structure that a run started from. Without it both
/// states take the same frame, so that what they share still adds nothing to their difference.
void refer_to_start(Input& state) {
  System& system = state.system;
  if (!system.restraints.targets_from_coordinates && !state.keywords.has("active-sphere")) return;
  InputFiles start = state.files;
  start.coordinates =
      start.structure.empty() ? sibling(start.coordinates, ".xyz") : start.structure;
  if (is_file(complete_name(start.coordinates, ".xyz"))) {
    System started = load(start).system;
    system.restraints = std::move(started.restraints);
    system.inactive = std::move(started.inactive);
  } else {
    Messages repeated;
    system.restraints =
        read_restraints(state.keywords, state.topology, state.configuration, repeated);
    system.inactive = choose_inactive_atoms(state.keywords, state.configuration.positions);
    state.messages.warnings.push_back(
        fmt::format("warning: there is no {}, so restraints without a target and ACTIVE-SPHERE "
                    "refer to the first frame of trajectory A",
                    start.coordinates.string()));
  }
  system = state.system_at(state.alchemy.lambdas);
}

struct FrameInStates {
  std::array<Configuration, 2> configurations;
  std::string place;
};

/// Enough frames that starting a thread for them costs nothing; none after the last.
std::vector<FrameInStates> read_frame_batch(TrajectoryReader& reader, const StatePair& states) {
  constexpr int least_atoms = 4000;
  std::vector<FrameInStates> batch;
  for (int atoms = 0; atoms < least_atoms; atoms += states[0].system.atom_count()) {
    const Frame* frame = reader.next();
    if (frame == nullptr) break;
    batch.push_back(
        {{states[0].configuration_of(*frame, reader), states[1].configuration_of(*frame, reader)},
         reader.place()});
  }
  return batch;
}

void take_logged_energies(std::vector<BarFrame>& frames, int own, const std::vector<double>& logged,
                          const std::string& log_name) {
  if (logged.size() != frames.size()) {
    throw InputError(fmt::format("{} has the energies of {} frames, but its trajectory has {}",
                                 log_name, logged.size(), frames.size()),
                     "answer N, to evaluate them");
  }
  for (std::size_t i = 0; i < frames.size(); ++i) frames[i].energies.at(own) = logged[i];
}

}  // namespace

StatePair load_states(const InputFiles& first, const InputFiles& second) {
  StatePair states{load(first), load(second)};
  require_same_space(states[0], states[1]);
  take_first_frame(states[1], states[0]);
  for (Input& state : states) refer_to_start(state);
  return states;
}

CrossEvaluator::CrossEvaluator(Device& device, Precision precision, const StatePair& states)
    : states_(states),
      evaluators_{Evaluator(device, states[0].system, states[0].configuration, precision),
                  Evaluator(device, states[1].system, states[1].configuration, precision)} {}

std::vector<BarFrame> CrossEvaluator::evaluate(int own, const std::optional<Source>& log,
                                               const Observer& observer) {
  const auto energy = [&](const FrameInStates& frame, int state) {
    const Configuration& configuration = frame.configurations.at(state);
    try {
      return evaluators_.at(state)
          .evaluate(configuration.positions, configuration.cell.lattice())
          .energy;
    } catch (const NumericalFault& failure) {
      observer.frame_failed(configuration);
      throw NumericalFault(failure.fault,
                           fmt::format("{}, in state {}: {}", frame.place, state, failure.what()));
    }
  };
  const std::vector<double> logged = log ? parse_logged_energies(*log) : std::vector<double>{};

  std::vector<BarFrame> results;
  TrajectoryReader reader = states_.at(own).open_trajectory();
  for (auto batch = read_frame_batch(reader, states_); !batch.empty();) {
    auto next = std::async(std::launch::async, [&] { return read_frame_batch(reader, states_); });
    for (const FrameInStates& frame : batch) {
      BarFrame& result = results.emplace_back();
      if (!log) result.energies.at(own) = energy(frame, own);
      result.energies.at(1 - own) = energy(frame, 1 - own);
      const Cell& cell = frame.configurations.at(own).cell;
      if (cell.box()) result.volume = cell.lattice().volume;
      observer.frame_done();
    }
    batch = next.get();
  }
  if (log) take_logged_energies(results, own, logged, log->name);
  return results;
}

}  // namespace polmd
