#include "statistics/free_energies.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <stdexcept>

#include "statistics/mbar.hpp"
#include "statistics/two_states.hpp"

namespace polmd {
namespace {

/// Windows, or a stretch of time in each.
using Views = std::vector<std::span<const double>>;

void check(std::span<const Window> windows, Sampling sampling) {
  const auto require = [](bool condition, const char* problem) {
    if (!condition) throw std::invalid_argument(problem);
  };
  const std::size_t states = windows.size();
  require(states > 1, "a free energy needs two states or more");
  for (std::size_t own = 0; own < states; ++own) {
    const Window& window = windows[own];
    require(!window.empty() && window.size() % states == 0,
            "each window needs samples with an energy in every state");
    require(sampling == Sampling::separate || window.size() == windows.front().size(),
            "windows that exchange need equally many samples");
    for (std::size_t i = 0; i < window.size(); ++i) {
      const bool forbidden = window[i] == std::numeric_limits<double>::infinity();
      require(std::isfinite(window[i]) || (forbidden && i % states != own),
              "a sample has an energy that is out of range");
    }
  }
}

Series works(const Views& windows, std::size_t own, std::size_t other) {
  Series series;
  for (std::size_t i = 0; i < windows[own].size(); i += windows.size()) {
    series.push_back(windows[own][i + other] - windows[own][i + own]);
  }
  return series;
}

std::vector<Bar> bar_between_neighbours(const Views& windows) {
  std::vector<Bar> steps;
  for (std::size_t k = 0; k + 1 < windows.size(); ++k) {
    steps.emplace_back(works(windows, k, k + 1), works(windows, k + 1, k));
  }
  return steps;
}

/// The free energy of each state, relative to the first.
Series accumulate(const std::vector<Bar>& steps) {
  Series sums{0};
  for (const Bar& step : steps) sums.push_back(sums.back() + step.free_energy());
  return sums;
}

/// Neighbouring steps draw on the same window, so their influences add up, not their variances.
Estimate total(const std::vector<Bar>& steps, Sampling sampling) {
  std::vector<Series> influences{Series(steps.front().influences()[0].size())};
  double unsampled = 0;
  for (const Bar& step : steps) {
    const auto& [first, second] = step.influences();
    std::ranges::transform(influences.back(), first, influences.back().begin(), std::plus());
    influences.push_back(second);
    unsampled = std::hypot(unsampled, step.unsampled_error());
  }
  return {accumulate(steps).back(), std::hypot(error_of_sum(influences, sampling), unsampled)};
}

Estimate total_by_mbar(const Views& windows, Sampling sampling) {
  const Mbar mbar(windows, accumulate(bar_between_neighbours(windows)));
  return mbar.difference(0, static_cast<int>(windows.size()) - 1, sampling);
}

std::vector<FreeEnergies::Part> convergence(const Views& windows, Sampling sampling,
                                            const Estimate& whole) {
  constexpr std::size_t parts = 10;
  const std::size_t states = windows.size();
  std::vector<FreeEnergies::Part> result;
  for (std::size_t part = 1; part < parts; ++part) {
    Views first;
    Views last;
    for (const auto& window : windows) {
      const std::size_t samples = window.size() / states * part / parts;
      if (samples < 2) break;
      first.push_back(window.first(samples * states));
      last.push_back(window.last(samples * states));
    }
    if (first.size() < states) continue;
    result.push_back({static_cast<double>(part) / parts, total_by_mbar(first, sampling),
                      total_by_mbar(last, sampling)});
  }
  result.push_back({1, whole, whole});
  return result;
}

}  // namespace

FreeEnergies estimate_free_energies(std::span<const Window> windows, Sampling sampling) {
  check(windows, sampling);
  const Views views(windows.begin(), windows.end());
  const int last = static_cast<int>(windows.size()) - 1;
  const std::vector<Bar> bars = bar_between_neighbours(views);
  const Mbar mbar(views, accumulate(bars));

  FreeEnergies result;
  result.mbar = mbar.difference(0, last, sampling);
  result.bar = total(bars, sampling);
  for (int k = 0; const Series& influences : mbar.influences(0, last)) {
    result.states.push_back(
        {mbar.difference(0, k, sampling), influences.size(), statistical_inefficiency(influences)});
    auto& row = result.overlap.emplace_back();
    for (int other = 0; other <= last; ++other) row.push_back(mbar.overlap(k, other));
    ++k;
  }
  for (const Bar& bar : bars) result.steps.push_back({bar.estimate(sampling), bar.overlap()});
  result.convergence = convergence(views, sampling, result.mbar);
  return result;
}

}  // namespace polmd
