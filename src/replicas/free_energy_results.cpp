#include "replicas/free_energy_results.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "physics/units.hpp"

namespace polmd {

Estimate LegResult::energy(const Estimate& in_kt) const {
  return units::gas_constant * stored.states.front().temperature * in_kt;
}

std::filesystem::path free_energy_folder(const std::filesystem::path& coordinates) {
  return sibling(coordinates, ".free-energy");
}

std::vector<std::filesystem::path> leg_folders(const std::filesystem::path& job_folder) {
  std::vector<std::filesystem::path> folders{job_folder / "liquid", job_folder / "gas"};
  std::erase_if(folders, [](const std::filesystem::path& folder) { return !has_states(folder); });
  return folders;
}

LegResult analyze_leg(const std::filesystem::path& leg_folder) {
  LegResult leg{.name = leg_folder.filename(), .stored = read_states(leg_folder)};
  const auto states = static_cast<int>(leg.stored.states.size());
  if (ExchangeLedger::exists(leg_folder)) {
    const ExchangeLedger ledger(leg_folder, states);
    ledger.require_states(states);
    leg.tallies = ledger.tallies();
  }

  std::vector<Window> windows;
  double end_time = INFINITY;
  for (int replica = 0; replica < states; ++replica) {
    Samples samples = read_samples(leg_folder, leg.stored, replica);
    if (samples.times.empty()) return leg;
    end_time = std::min(end_time, samples.times.back());
    windows.push_back(std::move(samples.reduced_potentials));
  }
  leg.sampled_time = end_time - leg.stored.equilibration;
  const Sampling sampling = leg.tallies.empty() ? Sampling::separate : Sampling::exchanged;
  if (sampling == Sampling::exchanged) {
    const std::size_t shortest = std::ranges::min_element(windows, {}, &Window::size)->size();
    for (Window& window : windows) window.resize(shortest);
  }
  leg.reduced = estimate_free_energies(windows, sampling);
  return leg;
}

std::vector<std::string> doubts_about(const LegResult& leg) {
  if (!leg.reduced) return {};
  const FreeEnergies& reduced = *leg.reduced;
  std::vector<std::string> doubts;
  for (std::size_t state = 0; state < reduced.steps.size(); ++state) {
    if (reduced.steps[state].overlap >= least_good_overlap) continue;
    doubts.push_back(fmt::format(
        "in the {} leg, states {} and {} overlap by only {:.3f}, where {} is needed: "
        "neither the free energy nor its uncertainty can be trusted; add states between them",
        leg.name, state, state + 1, reduced.steps[state].overlap, least_good_overlap));
  }
  for (const auto& [fraction, first, last] : reduced.convergence) {
    const Estimate change = leg.energy(last - first);
    const double size = std::abs(change.value);
    if (std::abs(fraction - 0.5) > 0.01 || !(size > 3 * change.error)) continue;
    doubts.push_back(
        fmt::format("in the {} leg, the two halves of the samples differ by {:.2f} +/- {:.2f} "
                    "kcal/mol: lengthen --equilibration and --time",
                    leg.name, size, change.error));
  }
  // So few samples show neither their correlation nor a trend.
  constexpr std::size_t least_samples = 20;
  const std::size_t fewest =
      std::ranges::min(reduced.states, {}, &FreeEnergies::State::samples).samples;
  if (fewest < least_samples) {
    doubts.push_back(
        fmt::format("in the {} leg, a window has only {} of the {} samples that an uncertainty "
                    "needs: lengthen --time",
                    leg.name, fewest, least_samples));
  }
  return doubts;
}

std::optional<Transfer> transfer_of(const std::vector<LegResult>& legs) {
  if (legs.size() != 2) return std::nullopt;
  const LegResult& liquid = legs.front();
  const LegResult& gas = legs.back();
  if (!liquid.reduced || !gas.reduced || liquid.stored.states != gas.stored.states) {
    return std::nullopt;
  }
  const auto spans = [](const Lambdas& off, const Lambdas& on) {
    return off.electrostatic == 0 && off.van_der_waals == 0 && on == Lambdas{};
  };
  const Lambdas& first = liquid.stored.states.front().lambdas;
  const Lambdas& last = liquid.stored.states.back().lambdas;
  const double sign = spans(last, first) ? -1 : 1;
  const auto difference = [&](const Estimate& in_liquid, const Estimate& in_gas) {
    return liquid.energy(sign * (in_liquid - in_gas));
  };
  return Transfer{difference(liquid.reduced->mbar, gas.reduced->mbar),
                  difference(liquid.reduced->bar, gas.reduced->bar),
                  spans(first, last) || spans(last, first)};
}

}  // namespace polmd
