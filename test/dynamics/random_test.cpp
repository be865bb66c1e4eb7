#include "physics/random.hpp"

#include <cmath>
#include <set>

#include "support/catch.hpp"
#include "tasks/dynamic_averages.hpp"

namespace polmd {
namespace {

constexpr int draws = 20000;

/// Four standard errors of the mean of a quantity with this variance.
double margin(double variance) {
  return 4 * std::sqrt(variance / draws);
}

TEST_CASE("A draw holds three independent normal numbers and a uniform one", "[dynamics]") {
  const int axis = GENERATE(0, 1, 2);
  Statistic first;
  Statistic second;
  Statistic fourth;
  Statistic mixed;
  Statistic uniform;
  for (int index = 0; index < draws; ++index) {
    const Draw draw = RandomStream{.seed = 1}[index];
    const double x = draw.normal[axis];
    first.add(x);
    second.add(x * x);
    fourth.add(x * x * x * x);
    mixed.add(x * draw.normal[(axis + 1) % 3]);
    uniform.add(draw.uniform);
  }
  CHECK_THAT(first.mean(), WithinAbs(0, margin(1)));
  CHECK_THAT(second.mean(), WithinAbs(1, margin(2)));
  CHECK_THAT(fourth.mean(), WithinAbs(3, margin(96)));
  CHECK_THAT(mixed.mean(), WithinAbs(0, margin(1)));
  CHECK_THAT(uniform.mean(), WithinAbs(0.5, margin(1.0 / 12)));
}

TEST_CASE("Each part of a stream's key changes its draws", "[dynamics]") {
  const std::set<double> values{RandomStream{}[0].normal.x,
                                RandomStream{}[1].normal.x,
                                RandomStream{.seed = 1}[0].normal.x,
                                RandomStream{.seed = 1ULL << 32U}[0].normal.x,
                                RandomStream{.purpose = Purpose::thermostat}[0].normal.x,
                                RandomStream{.step = 1}[0].normal.x,
                                RandomStream{.step = 1LL << 32U}[0].normal.x};
  CHECK(values.size() == 7);
}

TEST_CASE("Chi-squared has mean n and variance 2n", "[dynamics]") {
  const int degrees = GENERATE(1, 2, 3, 8, 70000);
  CAPTURE(degrees);
  Statistic values;
  for (int step = 0; step < draws; ++step) {
    values.add(chi_squared(degrees, {.seed = 2, .step = step}, 0));
  }
  CHECK_THAT(values.mean(), WithinAbs(degrees, margin(2 * degrees)));
  CHECK_THAT(std::pow(values.deviation(), 2), WithinRel(2.0 * degrees, margin(2 + 12.0 / degrees)));
}

}  // namespace
}  // namespace polmd
