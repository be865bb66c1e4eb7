#include "io/progress_text.hpp"
#include "support/catch.hpp"

namespace polmd::test {

TEST_CASE("Progress gives the speed and the time left", "[io][progress]") {
  const Work run{.unit = "steps", .total = 4000000, .nanoseconds_per_unit = 2e-6};
  CHECK(progress_text(run, 0, 1) == "0% of 4000000 steps");
  CHECK(progress_text(run, 1000000, 864) == "25% of 4000000 steps, 200 ns/day, 43 min left");
  CHECK(progress_text(run, 3999999, 86400) == "99% of 4000000 steps, 8.0 ns/day, 0 s left");
  CHECK(progress_text({.unit = "frames", .total = 10}, 5, 40) == "50% of 10 frames, 40 s left");
  CHECK(progress_text({.unit = "iterations"}, 70, 240) == "70 iterations in 4 min");
}

TEST_CASE("A duration is rounded before it is split into units", "[io][progress]") {
  CHECK(duration_text(3599) == "1 h 00 min");
  CHECK(duration_text(3 * 3600 + 300) == "3 h 05 min");
  CHECK(duration_text(3 * 86400 - 60) == "3 d 00 h");
}

}  // namespace polmd::test
