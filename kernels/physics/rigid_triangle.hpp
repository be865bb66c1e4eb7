// The constraints of a rigid water in closed form: SETTLE, by Miyamoto and Kollman, J. Comput.
// Chem. 13, 952 (1992). The rows of a matrix are the apex, then the two ends.
#pragma once

#include <cmath>

#include "physics/vector.hpp"

namespace polmd {

/// An isosceles triangle whose ends have one mass.
struct RigidTriangle {
  double apex_mass, end_mass;
  double height, half_base;  ///< Å

  /// The displacements, by forces along the sides at `origins`, that restore the shape. They are
  /// not finite if there are none.
  POLMD_INLINE Mat3d position_changes(const Mat3d& origins, const Mat3d& positions) const {
    const double end_share = end_mass / (apex_mass + 2 * end_mass);
    const Vec3d apex = end_share * ((positions.x - positions.y) + (positions.x - positions.z));
    // About the centre of mass: z is normal to the old plane, and the apex lies in the yz plane.
    const Vec3d z = unit(cross(origins.y - origins.x, origins.z - origins.x));
    const Vec3d x = unit(cross(apex, z));
    const Mat3d axes{x, cross(z, x), z};
    const Vec3d b0 = axes * (origins.y - origins.x);
    const Vec3d c0 = axes * (origins.z - origins.x);
    const Vec3d a1 = axes * apex;
    const Vec3d b1 = axes * (positions.y - positions.x) + a1;
    const Vec3d c1 = axes * (positions.z - positions.x) + a1;

    // The forces change no z, which fixes the tilts φ about x and ψ about y.
    const double above = 2 * end_share * height;
    const double sin_phi = a1.z / above;
    const double cos_phi = std::sqrt(1 - sin_phi * sin_phi);
    const double sin_psi = (b1.z - c1.z) / (2 * half_base * cos_phi);
    const double width = half_base * std::sqrt(1 - sin_psi * sin_psi);
    const double base = (above - height) * cos_phi;
    const double skew = half_base * sin_psi * sin_phi;
    const Vec3d a2{0, above * cos_phi, a1.z};
    const Vec3d b2{-width, base - skew, b1.z};
    const Vec3d c2{width, base + skew, c1.z};

    // Nor have they a torque, which fixes the turn about z: α sin θ + β cos θ = γ.
    const double alpha = dot(b0, b2) + dot(c0, c2);
    const double beta = (cross(b0, b2) + cross(c0, c2)).z;
    const double gamma = (cross(b0, b1) + cross(c0, c1)).z;
    const double squared = alpha * alpha + beta * beta;
    const double root = std::sqrt(squared - gamma * gamma);
    const double sine = (alpha * gamma - beta * root) / squared;
    const double cosine = (beta * gamma + alpha * root) / squared;
    const Mat3d turn{{cosine, -sine, 0}, {sine, cosine, 0}, {0, 0, 1}};
    return Mat3d{turn * a2 - a1, turn * b2 - b1, turn * c2 - c1} * axes;
  }

  /// The changes, by impulses along the sides, after which no side changes its length.
  POLMD_INLINE Mat3d velocity_changes(const Mat3d& positions, const Mat3d& velocities) const {
    const Vec3d ab = positions.x - positions.y;
    const Vec3d ac = positions.x - positions.z;
    const Vec3d bc = positions.y - positions.z;
    const double apex = 1 / apex_mass;
    const double end = 1 / end_mass;
    const Symmetric<double> response{(apex + end) * dot(ab, ab), (apex + end) * dot(ac, ac),
                                     2 * end * dot(bc, bc),      apex * dot(ab, ac),
                                     -end * dot(ab, bc),         end * dot(ac, bc)};
    const Vec3d g = solve(
        response, Vec3d{dot(ab, velocities.y - velocities.x), dot(ac, velocities.z - velocities.x),
                        dot(bc, velocities.z - velocities.y)});
    return {apex * (g.x * ab + g.y * ac), end * (g.z * bc - g.x * ab),
            -end * (g.y * ac + g.z * bc)};
  }

 private:
  POLMD_INLINE static Vec3d unit(const Vec3d& r) { return r / norm(r); }
};

}  // namespace polmd
