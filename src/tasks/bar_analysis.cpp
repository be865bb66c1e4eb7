#include "tasks/bar_analysis.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "io/input_error.hpp"
#include "physics/units.hpp"
#include "statistics/two_states.hpp"

namespace polmd {
namespace {

/// The frames of one trajectory, in units of kT.
struct BarSide {
  Series energies;  ///< in its own state
  Series works;

  BarSide(const BarTrajectory& trajectory, int own, double thermal_energy) {
    for (const BarFrame& frame : trajectory.frames) {
      energies.push_back(frame.energies.at(own) / thermal_energy);
      works.push_back((frame.energies.at(1 - own) - frame.energies.at(own)) / thermal_energy);
    }
  }

  /// As many frames as `source` has, in blocks from random places on a circle. Blocks of about six
  /// correlation times keep most of the correlation.
  void resample(const BarSide& source, double inefficiency, std::mt19937& random) {
    const std::size_t count = source.works.size();
    const auto length = std::clamp<std::size_t>(std::lround(3 * inefficiency - 2), 1,
                                                std::max<std::size_t>(count / 4, 1));
    for (std::size_t i = 0, from = 0; i < count; ++i) {
      from = (i % length == 0 ? random() : from + 1) % count;
      energies[i] = source.energies[from];
      works[i] = source.works[from];
    }
  }
};

using BarSides = std::array<BarSide, 2>;

/// The derivative of Bennett's equation by the temperature, J. Phys. Chem. B 114, 8166 (2010). With
/// the acceptance f of each frame, and ± for A and B:
///
///     ΔH = Σ ±f [U − ⟨U⟩ + (1 − f) work] / Σ f (1 − f)
double bennett_enthalpy(const BarSides& sides, const Bar& bar) {
  const std::array<Series, 2> acceptances = bar.acceptances();
  double sum = 0;
  double weight = 0;
  for (int own = 0; own < 2; ++own) {
    const auto& [energies, works] = sides.at(own);
    const double mean_energy = mean(energies);
    for (std::size_t i = 0; i < works.size(); ++i) {
      const double rejection = 1 - acceptances.at(own)[i];
      // This is ±f/Σf, which unlike f stays in range where the states do not overlap.
      const double share = -bar.influences().at(own)[i];
      sum += share * (energies[i] - mean_energy + rejection * works[i]);
      weight += std::abs(share) * rejection;
    }
  }
  return sum / weight;
}

Estimate mean_and_scatter(const Series& values) {
  return {mean(values),
          std::sqrt(squared_deviations(values) / static_cast<double>(values.size() - 1))};
}

struct BarBootstrap {
  Estimate free_energy, enthalpy;
};

BarBootstrap bootstrap_bar(const BarSides& sides, const std::array<double, 2>& inefficiencies) {
  const std::size_t frames = sides[0].works.size() + sides[1].works.size();
  const auto rounds = std::clamp<std::size_t>(2'000'000 / frames, 200, 1000);
  std::array<double, 2> slowest{};
  for (int own = 0; own < 2; ++own) {
    slowest.at(own) =
        std::max(inefficiencies.at(own), statistical_inefficiency(sides.at(own).energies));
  }
  std::mt19937 random(1);
  BarSides drawn = sides;
  Series free_energies;
  Series enthalpies;
  while (free_energies.size() < rounds) {
    for (int own = 0; own < 2; ++own)
      drawn.at(own).resample(sides.at(own), slowest.at(own), random);
    const Bar bar(drawn[0].works, drawn[1].works);
    free_energies.push_back(bar.free_energy());
    enthalpies.push_back(bennett_enthalpy(drawn, bar));
  }
  return {mean_and_scatter(free_energies), mean_and_scatter(enthalpies)};
}

Estimate mean_volume(const BarTrajectory& trajectory) {
  if (!trajectory.frames.front().volume) return {};
  Series volumes;
  for (const BarFrame& frame : trajectory.frames) volumes.push_back(frame.volume.value_or(0));
  return correlated_mean(volumes);
}

}  // namespace

BarAnalysis analyze_bar(const BarFile& file) {
  const double temperature = file[0].temperature;
  if (file[1].temperature != temperature) {
    throw InputError(
        fmt::format("trajectory A is at {:g} K and B at {:g} K, but a difference of "
                    "free energy needs one temperature",
                    temperature, file[1].temperature));
  }
  const double thermal_energy = units::gas_constant * temperature;
  const BarSides sides{BarSide(file[0], 0, thermal_energy), BarSide(file[1], 1, thermal_energy)};
  const Bar bar(sides[0].works, sides[1].works);

  BarAnalysis result;
  result.forward = thermal_energy * exponential_average(sides[0].works);
  result.backward = -thermal_energy * exponential_average(sides[1].works);
  result.bar = thermal_energy * bar.estimate();
  result.overlap = bar.overlap();
  for (int own = 0; own < 2; ++own) {
    result.inefficiencies.at(own) = statistical_inefficiency(bar.influences().at(own));
    result.mean_energies.at(own) = thermal_energy * correlated_mean(sides.at(own).energies);
  }
  BarBootstrap bootstrap = bootstrap_bar(sides, result.inefficiencies);
  bootstrap.free_energy.error = std::max(bootstrap.free_energy.error, bar.unsampled_error());
  result.bootstrap = thermal_energy * bootstrap.free_energy;

  result.volume_work = 1 / units::atmospheres * (mean_volume(file[1]) - mean_volume(file[0]));
  result.direct_enthalpy = result.mean_energies[1] - result.mean_energies[0] + result.volume_work;
  result.bar_enthalpy =
      thermal_energy * Estimate{bennett_enthalpy(sides, bar), bootstrap.enthalpy.error};
  result.entropy = (result.bar_enthalpy.value - result.bar.value) / temperature;
  return result;
}

}  // namespace polmd
