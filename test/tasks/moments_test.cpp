#include "tasks/moments.hpp"

#include <vector>

#include "physics/units.hpp"
#include "support/catch.hpp"

namespace polmd {

TEST_CASE("A point multipole has the moments of the charges that it stands for", "[moments]") {
  // Charges +q, −2q and +q at spacing h make Q = q h⊗h less its trace; ±q at ±h/2 make d = q h.
  const double q = 0.7;
  const Vec3d h{0.3, -0.2, 0.5};
  const Vec3d site{1, 2, -1.5};
  const Vec3d origin{0.4, 0.1, 0.2};
  const std::vector<Vec3d> places{site + h, site, site - h, site + 0.5 * h, site - 0.5 * h};
  const std::vector<Multipole<double>> charges{
      {q, {}, {}}, {1 - 2 * q, {}, {}}, {q, {}, {}}, {q, {}, {}}, {-q, {}, {}}};
  const ElectricMoments expected = electric_moments(places, origin, charges, {});

  const Multipole<double> multipole{1, 0.25 * q * h,
                                    q * (symmetric_product(h, h) + diagonal(-dot(h, h) / 3))};
  const Vec3d induced = 0.75 * q * h;
  const ElectricMoments found =
      electric_moments({&site, 1}, origin, {&multipole, 1}, {&induced, 1});
  CHECK_THAT(found.charge, WithinAbs(expected.charge, 1e-12));
  CHECK(norm(found.dipole - expected.dipole) < 1e-12);
  const Symmetric<double> difference = found.quadrupole + -1.0 * expected.quadrupole;
  CHECK(dot(difference, difference) < 1e-24);
}

TEST_CASE("The quadrupole is Buckingham's", "[moments]") {
  const Vec3d site{0, 0, 2};
  const Multipole<double> charge{1, {}, {}};
  const Symmetric<double> moment = electric_moments({&site, 1}, {}, {&charge, 1}, {}).quadrupole;
  CHECK_THAT(moment.zz, WithinRel(4 * units::debyes, 1e-12));  // q (3z² − r²)/2
  CHECK_THAT(moment.xx, WithinRel(-2 * units::debyes, 1e-12));
}

TEST_CASE("A diatomic molecule has the inertia of its reduced mass", "[moments]") {
  const Vec3d bond{1, 2, 2};
  const std::vector<Vec3d> positions{{1, 1, 1}, Vec3d{1, 1, 1} + bond};
  const MassMoments moments = mass_moments(positions, std::vector<double>{6, 3});
  CHECK(norm(moments.centre - positions[0] - bond / 3.0) < 1e-12);
  CHECK_THAT(moments.gyration_radius, WithinAbs(1.5, 1e-12));
  const auto [values, axes] = principal_axes(moments.inertia);
  CHECK(norm(values - Vec3d{0, 18, 18}) < 1e-12);
  CHECK(norm(cross(axes.x, bond)) < 1e-12);
}

}  // namespace polmd
