#include "replicas/leash.hpp"

#include <chrono>
#include <future>

#include "support/catch.hpp"

namespace polmd {
namespace {

TEST_CASE("A replica that is far ahead waits until the slowest moves on or leaves", "[replicas]") {
  const bool leaves = GENERATE(false, true);
  Leash leash;
  leash.join(0);
  leash.join(1);
  leash.keep_pace(0, Leash::length);
  auto ahead = std::async(std::launch::async, [&] { leash.keep_pace(0, Leash::length + 10); });
  CHECK(ahead.wait_for(std::chrono::milliseconds(20)) == std::future_status::timeout);
  leaves ? leash.leave(1) : leash.keep_pace(1, 10);
  ahead.get();
}

}  // namespace
}  // namespace polmd
