#include "tasks/moments.hpp"

#include <Eigen/Eigenvalues>
#include <cmath>
#include <cstddef>

#include "physics/units.hpp"

namespace polmd {

MassMoments mass_moments(std::span<const Vec3d> positions, std::span<const double> masses) {
  const auto count = static_cast<double>(positions.size());
  double total_mass = 0;
  Vec3d weighted_sum{};
  Vec3d centroid{};
  for (std::size_t i = 0; i < positions.size(); ++i) {
    total_mass += masses[i];
    weighted_sum += masses[i] * positions[i];
    centroid += positions[i] / count;
  }

  MassMoments moments{.centre = total_mass > 0 ? weighted_sum / total_mass : centroid};
  double spread = 0;
  for (std::size_t i = 0; i < positions.size(); ++i) {
    const Vec3d x = positions[i] - moments.centre;
    moments.inertia += masses[i] * (diagonal(dot(x, x)) + symmetric_product(x, -x));
    spread += dot(positions[i] - centroid, positions[i] - centroid);
  }
  moments.gyration_radius = std::sqrt(spread / count);
  return moments;
}

ElectricMoments electric_moments(std::span<const Vec3d> positions, const Vec3d& origin,
                                 std::span<const Multipole<double>> multipoles,
                                 std::span<const Vec3d> induced_dipoles) {
  double charge = 0;
  Vec3d dipole{};
  Symmetric<double> second{};  // Σ q x⊗x + x⊗d + d⊗x + 2Q
  for (std::size_t i = 0; i < multipoles.size(); ++i) {
    const Multipole<double>& site = multipoles[i];
    const Vec3d x = positions[i] - origin;
    const Vec3d d = induced_dipoles.empty() ? site.dipole : site.dipole + induced_dipoles[i];
    charge += site.charge;
    dipole += site.charge * x + d;
    second += symmetric_product(x, site.charge * x + 2.0 * d) + 2.0 * site.quadrupole;
  }
  return {.charge = charge,
          .dipole = units::debyes * dipole,
          .quadrupole = 1.5 * units::debyes * (second + diagonal(-second.trace() / 3))};
}

PrincipalAxes principal_axes(const Symmetric<double>& tensor) {
  const Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> solver(
      Eigen::Matrix3d{{tensor.xx, tensor.xy, tensor.xz},
                      {tensor.xy, tensor.yy, tensor.yz},
                      {tensor.xz, tensor.yz, tensor.zz}});
  const auto vector = [](const Eigen::Vector3d& v) { return Vec3d{v.x(), v.y(), v.z()}; };
  const Vec3d first = vector(solver.eigenvectors().col(0));
  const Vec3d second = vector(solver.eigenvectors().col(1));
  return {vector(solver.eigenvalues()), {first, second, cross(first, second)}};
}

}  // namespace polmd
