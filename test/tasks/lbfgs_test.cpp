#include "tasks/lbfgs.hpp"

#include <cmath>

#include "support/devices.hpp"

namespace polmd {
namespace {

/// Rosenbrock's valley in x and y, with its minimum at (1, 1, 0).
SurfacePoint valley(const AtomVectors& positions) {
  const auto [x, y, z] = positions[0];
  const double bend = y - x * x;
  return {positions,
          100 * bend * bend + (1 - x) * (1 - x) + z * z,
          {{-400 * x * bend - 2 * (1 - x), 200 * bend, 2 * z}}};
}

/// Descends for at most 100 iterations, and returns how far it ends from the valley's minimum.
double miss_on(const Surface& surface) {
  const auto device = open_cpu({});
  Lbfgs lbfgs(*device, surface, *surface({{-1.2, 1, 0.5}}));
  for (int i = 0; i < 100 && rms(lbfgs.point().gradient) > 1e-9; ++i) {
    const std::optional<Move> move = lbfgs.advance();
    REQUIRE(move);
    CHECK(move->distance <= longest_step * (1 + 1e-12));
    CHECK(move->angle < 90);
  }
  return norm(lbfgs.point().positions[0] - Vec3d{1, 1, 0});
}

}  // namespace

DEVICE_TEST_CASE("The inverse Hessian holds its last steps, and no others", "[lbfgs]") {
  // Each step moves one atom, against a spring of its own.
  constexpr int atom_count = 3000;
  constexpr int step_count = SecantRing::size + 7;
  const auto stiffness = [](int step) { return 2.0 + step; };
  InverseHessian inverse(device, atom_count);
  CHECK_FALSE(inverse.forget());
  for (int step = 0; step < step_count; ++step) {
    AtomVectors s(atom_count);
    s.at(std::size_t{100} * step) = {1, 2, 3};
    inverse.learn(s, add_scaled(AtomVectors(atom_count), stiffness(step), s));
    inverse.learn(s, add_scaled(AtomVectors(atom_count), -1, s));
  }
  const AtomVectors product = inverse.times(AtomVectors(atom_count, {1, 2, 3}));
  for (int step = 0; step < step_count; ++step) {
    const bool kept = step >= step_count - SecantRing::size;
    CHECK_THAT(product.at(std::size_t{100} * step).y,
               WithinAbs(2 / stiffness(kept ? step : step_count - 1), 1e-14));
  }
  CHECK(inverse.forget());
  const AtomVectors plain = inverse.times(AtomVectors(atom_count, {1, 2, 3}));
  CHECK(plain.front() == plain.at(2000));
}

TEST_CASE("L-BFGS follows a curved valley to its minimum", "[lbfgs]") {
  CHECK(miss_on(valley) < 1e-8);
}

TEST_CASE("L-BFGS converges where the energy is too coarse to show progress", "[lbfgs]") {
  CHECK(miss_on([](const AtomVectors& positions) {
          SurfacePoint point = valley(positions);
          point.energy = static_cast<float>(point.energy + 1000);
          return point;
        }) < 1e-8);
}

TEST_CASE("A trial step without an energy is shortened", "[lbfgs]") {
  int failures = 0;
  const Surface surface = [&](const AtomVectors& positions) -> std::optional<SurfacePoint> {
    const double x = positions[0].x;
    if (x < 0.06) return SurfacePoint{positions, (x - 0.05) * (x - 0.05), {{2 * x - 0.1, 0, 0}}};
    ++failures;
    return std::nullopt;
  };
  const auto point = search_line(surface, *surface({{0, 0, 0}}), {{5, 0, 0}});
  REQUIRE(point);
  CHECK(failures > 0);
  CHECK_THAT(point->positions[0].x, WithinAbs(0.05, 0.045));
}

TEST_CASE("L-BFGS crosses the jumps of a cutoff", "[lbfgs]") {
  CHECK(miss_on([](const AtomVectors& positions) {
          SurfacePoint point = valley(positions);
          point.energy += 10 * std::floor(3 * positions[0].x + 0.5);
          return point;
        }) < 1e-8);
}

TEST_CASE("L-BFGS gives up where every trial fails", "[lbfgs]") {
  const auto device = open_cpu({});
  Lbfgs lbfgs(*device, [](const AtomVectors&) { return std::nullopt; }, valley({{0, 0, 0}}));
  CHECK_FALSE(lbfgs.advance());
}

}  // namespace polmd
