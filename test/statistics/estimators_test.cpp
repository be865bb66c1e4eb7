// The estimators on states whose free energies are known exactly.
#include <cmath>
#include <limits>
#include <random>

#include "statistics/free_energies.hpp"
#include "statistics/mbar.hpp"
#include "statistics/two_states.hpp"
#include "support/catch.hpp"

namespace polmd {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// Standard normal numbers whose autocorrelation is memoryᵗ, so that g = (1 + memory)/(1 − memory).
Series normal_chain(std::mt19937& random, int count, double memory) {
  std::normal_distribution<double> normal;
  Series chain{normal(random)};
  while (std::ssize(chain) < count) {
    chain.push_back(memory * chain.back() + std::sqrt(1 - memory * memory) * normal(random));
  }
  return chain;
}

/// u = (x − centre)²/2 width² + floor
struct Oscillator {
  double centre, width, floor = 0;

  double free_energy() const { return floor - std::log(width); }
};

Window window_of(const std::vector<Oscillator>& states, std::size_t own, const Series& normals) {
  Window window;
  for (const double normal : normals) {
    const double x = states[own].centre + states[own].width * normal;
    for (const auto& [centre, width, floor] : states) {
      window.push_back(std::pow((x - centre) / width, 2) / 2 + floor);
    }
  }
  return window;
}

std::vector<Window> independent_windows(const std::vector<Oscillator>& states, int count) {
  std::mt19937 random(1);
  std::vector<Window> windows;
  windows.reserve(states.size());
  for (std::size_t own = 0; own < states.size(); ++own) {
    windows.push_back(window_of(states, own, normal_chain(random, count, 0)));
  }
  return windows;
}

double deviation_in_errors(const Estimate& estimate, double exact) {
  return std::abs(estimate.value - exact) / estimate.error;
}

TEST_CASE("The statistical inefficiency is that of a known process", "[statistics]") {
  std::mt19937 random(2);
  const double memory = GENERATE(0.0, 0.8, 0.98);
  CHECK_THAT(statistical_inefficiency(normal_chain(random, 100000, memory)),
             WithinRel((1 + memory) / (1 - memory), 0.25));
  CHECK(statistical_inefficiency(Series(10, 3.0)) == 1);
  CHECK(correlated_mean(Series{1.0}).error == infinity);
}

TEST_CASE("The stated errors are the scatter of repeated estimates", "[statistics][slow]") {
  struct Case {
    double memory;
    Sampling sampling;
  };
  const auto [memory, sampling] = GENERATE(
      Case{0, Sampling::separate}, Case{0.8, Sampling::separate}, Case{0.8, Sampling::exchanged});
  const std::vector<Oscillator> states{{0, 1}, {0.4, 0.9, 5}, {1.5, 1.2, -3}};
  const double step = states[1].free_energy() - states[0].free_energy();
  const double total = states[2].free_energy() - states[0].free_energy();
  constexpr int repeats = 60;
  std::mt19937 random(3);
  std::array<Series, 4> squares;
  for (int repeat = 0; repeat < repeats; ++repeat) {
    std::vector<Window> windows;
    Series normals;
    for (std::size_t own = 0; own < states.size(); ++own) {
      // The extreme of windows that are correlated with each other: all see the same noise.
      if (own == 0 || sampling == Sampling::separate) normals = normal_chain(random, 400, memory);
      windows.push_back(window_of(states, own, normals));
    }
    const FreeEnergies result = estimate_free_energies(windows, sampling);
    squares[0].push_back(std::pow(deviation_in_errors(result.mbar, total), 2));
    squares[1].push_back(std::pow(deviation_in_errors(result.bar, total), 2));
    squares[2].push_back(std::pow(deviation_in_errors(result.steps[0].bar, step), 2));
    Series works;
    for (std::size_t i = 0; i < windows[0].size(); i += states.size()) {
      works.push_back(windows[0][i + 1] - windows[0][i]);
    }
    squares[3].push_back(std::pow(deviation_in_errors(exponential_average(works), step), 2));
  }
  // Three standard deviations of χ²/n. To ignore the correlation would give 9.
  for (const Series& series : squares) {
    CHECK_THAT(mean(series), WithinAbs(1, 3 * std::sqrt(2.0 / repeats)));
  }
}

TEST_CASE("Samples may be forbidden in other states", "[statistics]") {
  const Series lengths{1, 0.5, 0.2};  // of boxes that hold a free particle
  std::mt19937 random(4);
  std::vector<Window> windows;
  for (const double own : lengths) {
    Window& window = windows.emplace_back();
    for (int n = 0; n < 1000; ++n) {
      const double x = std::uniform_real_distribution<double>(0, own)(random);
      for (const double length : lengths) window.push_back(x < length ? 0 : infinity);
    }
  }
  const FreeEnergies result = estimate_free_energies(windows);
  for (const Estimate& estimate : {result.mbar, result.bar}) {
    CHECK(estimate.error < 0.07);
    CHECK(deviation_in_errors(estimate, std::log(5)) < 3);
  }
}

TEST_CASE("Free energies of any size keep their accuracy", "[statistics]") {
  const FreeEnergies low = estimate_free_energies(independent_windows({{0, 1}, {1, 1}}, 100));
  const FreeEnergies high =
      estimate_free_energies(independent_windows({{0, 1, -1e6}, {1, 1, 1e6}}, 100));
  CHECK_THAT(high.mbar.value - 2e6, WithinAbs(low.mbar.value, 1e-5));
  CHECK_THAT(high.mbar.error, WithinRel(low.mbar.error, 1e-4));
  CHECK_THAT(low.bar.value, WithinAbs(low.mbar.value, 1e-7));
  CHECK_THAT(high.bar.value - 2e6, WithinAbs(low.bar.value, 1e-5));
}

TEST_CASE("A gap between states shows in the errors, and spoils no other step", "[statistics]") {
  const double gap = GENERATE(12.0, 1000.0);
  const std::vector<Window> windows =
      independent_windows({{0, 1}, {1, 1, 2}, {1 + gap, 1}, {2 + gap, 1, 3}}, 200);
  const FreeEnergies result = estimate_free_energies(windows);
  CHECK(result.steps[1].overlap < 1e-6);
  CHECK(result.mbar.error > 10);
  CHECK(result.bar.error > 10);
  CHECK(deviation_in_errors(result.bar, 3) < 3);
  CHECK(result.steps[2].overlap > least_good_overlap);
  Series guess{0};
  for (const FreeEnergies::Step& step : result.steps)
    guess.push_back(guess.back() + step.bar.value);
  const Mbar mbar(std::vector<std::span<const double>>(windows.begin(), windows.end()), guess);
  const Estimate beyond_gap = mbar.difference(2, 3, Sampling::separate);
  CHECK(beyond_gap.error < 0.1);
  CHECK(deviation_in_errors(beyond_gap, 3) < 3);

  const Bar forbidden(Series{infinity, infinity}, Series{1, 1});
  CHECK(forbidden.estimate().error == infinity);
  CHECK(forbidden.overlap() == 0);
}

TEST_CASE("Convergence tells the start of a run from its end", "[statistics]") {
  const std::vector<Oscillator> states{{0, 1}, {1, 1}};
  std::vector<Window> windows = independent_windows(states, 1000);
  const Window unsettled = window_of(states, 0, Series(100, -4.0));
  std::ranges::copy(unsettled, windows[0].begin());
  const FreeEnergies result = estimate_free_energies(windows);
  REQUIRE(result.convergence.size() == 10);
  CHECK(result.convergence[0].fraction == 0.1);
  CHECK(result.convergence[0].forward.value > 1);
  CHECK(deviation_in_errors(result.convergence[8].backward, 0) < 3);
  CHECK(result.convergence.back().forward.value == result.mbar.value);
  CHECK(result.states[0].inefficiency > 5 * result.states[1].inefficiency);
}

TEST_CASE("Windows that give no free energy are refused", "[statistics]") {
  const std::vector<Window> windows =
      GENERATE(std::vector<Window>{{0}}, std::vector<Window>{{0, 1}, {}},
               std::vector<Window>{{0, 1}, {0, infinity}}, std::vector<Window>{{0, NAN}, {0, 1}});
  CHECK_THROWS_AS(estimate_free_energies(windows), std::invalid_argument);
}

TEST_CASE("Many states that are alike do not dilute the overlap of neighbours", "[statistics]") {
  const std::vector<Window> windows(40, Window(40, 0.0));
  CHECK_THAT(estimate_free_energies(windows).steps[7].overlap, WithinAbs(0.5, 1e-12));
}

}  // namespace
}  // namespace polmd
