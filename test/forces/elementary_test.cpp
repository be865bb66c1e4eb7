#include <cmath>

#include "physics/scalar.hpp"
#include "support/catch.hpp"

namespace polmd {

TEST_CASE("The fits of erfc are as good as they say", "[forces]") {
  for (int tenth = 0; tenth <= 60; ++tenth) {
    const double x = tenth / 10.0;
    const double exact = std::erfc(x);
    const double growth = std::exp(x * x / 6);
    const double gaussian = std::exp(-x * x);
    CAPTURE(x);
    CHECK_THAT(complementary_error(x, gaussian), WithinAbs(exact, 2e-15 * growth * exact));
    // In float, the rounding of x and of the sum comes on top of the fit's error.
    CHECK_THAT(complementary_error(static_cast<float>(x), static_cast<float>(gaussian)),
               WithinAbs(exact, (4e-7 + 5e-8 * growth) * exact));
  }
}

}  // namespace polmd
