#include "model/cell.hpp"

#include <cmath>

#include "physics/units.hpp"

namespace polmd {
namespace {

/// As a sine, so that a right angle gives exactly 0.
double cosine(double degrees) {
  return std::sin((90 - degrees) / units::degrees);
}

}  // namespace

Lattice Cell::lattice() const {
  if (!periodic()) return {};
  const double cos_beta = cosine(angles.y);
  const double cos_gamma = cosine(angles.z);
  const double sin_gamma = std::sqrt(1 - cos_gamma * cos_gamma);
  const double tilt = (cosine(angles.x) - cos_beta * cos_gamma) / sin_gamma;
  const Vec3d a{lengths.x, 0, 0};
  const Vec3d b = lengths.y * Vec3d{cos_gamma, sin_gamma, 0};
  const Vec3d c =
      lengths.z * Vec3d{cos_beta, tilt, std::sqrt(1 - cos_beta * cos_beta - tilt * tilt)};
  return Lattice::from_vectors({a, b, shape == CellShape::parallelepiped ? c : 0.5 * (a + b + c)});
}

Cell Cell::with(const Lattice& other) const {
  const auto [a, b, primitive] = other.vectors;
  const Mat3d own = lattice().vectors;
  if (a == own.x && b == own.y && primitive == own.z) return *this;
  const Vec3d c = shape == CellShape::parallelepiped ? primitive : 2 * primitive - a - b;
  const auto angle = [](const Vec3d& u, const Vec3d& v) {
    return 90 - units::degrees * std::asin(dot(u, v) / (norm(u) * norm(v)));
  };
  return {shape, {norm(a), norm(b), norm(c)}, {angle(b, c), angle(a, c), angle(a, b)}, improvised};
}

std::optional<Box> Cell::box() const {
  if (!periodic() || improvised) return {};
  return Box{lengths, angles};
}

}  // namespace polmd
