// test/python/test_pymbar.py makes the same samples, and checks that pymbar.txt is what pymbar
// gives.
#include <cmath>

#include "cli/printed.hpp"
#include "statistics/free_energies.hpp"
#include "statistics/mbar.hpp"
#include "statistics/two_states.hpp"

namespace polmd::test {
namespace {

constexpr int fixed_states = 4;

std::vector<Window> fixed_windows() {
  std::vector<Window> windows(fixed_states);
  for (int own = 0; own < fixed_states; ++own) {
    double x = 0;
    for (int n = 0; n < 200 + 50 * own; ++n) {
      x = 0.6 * x + std::sin(0.7 * n * n + own);
      const double position = 0.8 * own + x / std::sqrt(1 + own);
      for (int k = 0; k < fixed_states; ++k) {
        windows[own].push_back((1 + k) / 2.0 * std::pow(position - 0.8 * k, 2) + 3 * k);
      }
    }
  }
  return windows;
}

auto from_pymbar(const std::string& name, std::size_t index) {
  const std::string values = "\n" + contents(project_file("test/statistics/pymbar.txt"));
  return WithinAbs(numbers_after("\n" + name + " ", values).at(index), 1e-7);
}

/// As if the samples were independent, which is what pymbar assumes.
double plain_variance(const Series& influences) {
  double sum = 0;
  for (const double value : influences) sum += std::pow(value - mean(influences), 2);
  return sum;
}

TEST_CASE("MBAR agrees with pymbar, from a guess that is far off", "[statistics]") {
  const std::vector<Window> windows = fixed_windows();
  const Mbar mbar(std::vector<std::span<const double>>(windows.begin(), windows.end()),
                  Series{0, 60, -45, 10});
  const FreeEnergies result = estimate_free_energies(windows);
  CHECK_THAT(mbar.difference(0, 3, Sampling::separate).value, from_pymbar("mbar", 3));
  for (int k = 1; k < fixed_states; ++k) {
    CHECK_THAT(result.states[k].mbar.value, from_pymbar("mbar", k));
    CHECK_THAT(mbar.independent_error(0, k), from_pymbar("mbar_errors", k));
    CHECK(result.states[k].mbar.error > 1.3 * mbar.independent_error(0, k));
    for (int other = 0; other < fixed_states; ++other) {
      CHECK_THAT(result.overlap[k][other], from_pymbar("overlap", k * fixed_states + other));
    }
  }
}

TEST_CASE("The estimators of two states agree with pymbar", "[statistics]") {
  const std::vector<Window> windows = fixed_windows();
  std::array<Series, 2> works;
  for (int own = 0; own < 2; ++own) {
    for (std::size_t i = 0; i < windows[own].size(); i += fixed_states) {
      works.at(own).push_back(windows[own][i + 1 - own] - windows[own][i + own]);
    }
  }
  const Bar bar(works[0], works[1]);
  const auto& [first, second] = bar.influences();
  CHECK_THAT(bar.free_energy(), from_pymbar("bar", 0));
  CHECK_THAT(std::sqrt(plain_variance(first) + plain_variance(second)), from_pymbar("bar", 1));
  CHECK_THAT(statistical_inefficiency(works[0]), from_pymbar("inefficiency", 0));

  Series factors = works[0];
  for (double& factor : factors) factor = std::exp(-factor);
  const Estimate average = exponential_average(works[0]);
  CHECK_THAT(average.value, from_pymbar("exponential", 0));
  CHECK_THAT(average.error / std::sqrt(statistical_inefficiency(factors)),
             from_pymbar("exponential", 1));
}

}  // namespace
}  // namespace polmd::test
