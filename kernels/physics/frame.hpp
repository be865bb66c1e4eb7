// The local frames of multipoles: their axes, and the forces that a torque puts on their atoms.
#pragma once

#include <cmath>

#include "physics/multipole.hpp"
#include "physics/scalar.hpp"

namespace polmd {

/// Every kind of frame takes e_z along one sum Z of the unit vectors towards its atoms, and e_x
/// along the part of another such sum h that is orthogonal to e_z.
class Orientation {
 public:
  /// The rows of `arms` lead from the atom to its z, x and y atoms, and are zero for those it
  /// lacks.
  POLMD_INLINE Orientation(FrameKind kind, const Mat3d& arms)
      : in_axis_{1, kind == FrameKind::bisector || kind == FrameKind::three_fold ? 1.0 : 0.0,
                 kind == FrameKind::three_fold ? 1.0 : 0.0},
        in_guide_{kind == FrameKind::three_fold ? 1.0 : 0.0,
                  kind == FrameKind::three_fold ? 0.0 : 1.0,
                  kind == FrameKind::z_bisector ? 1.0 : 0.0},
        // The y atom of a Z-then-X frame only tells one enantiomer from the other.
        mirrored_(kind == FrameKind::z_then_x && dot(arms[2], cross(arms[0], arms[1])) > 0) {
    POLMD_UNROLL
    for (int arm = 0; arm < 3; ++arm) {
      const double squared = dot(arms[arm], arms[arm]);
      inverse_lengths_[arm] = squared > 0 ? inverse_sqrt(squared) : 0;
      units_[arm] = inverse_lengths_[arm] * arms[arm];
    }
    const Vec3d axis = kind == FrameKind::none ? Vec3d{0, 0, 1} : in_axis_ * units_;
    inverse_axis_ = inverse_sqrt(dot(axis, axis));
    axes_.z = inverse_axis_ * axis;

    Vec3d guide = in_guide_ * units_;
    if (kind == FrameKind::none || kind == FrameKind::z_only) {
      guide = std::abs(axes_.z.x) > 0.707 ? Vec3d{0, 1, 0} : Vec3d{1, 0, 0};
    }
    guide_along_axis_ = dot(guide, axes_.z);
    const Vec3d across = guide - guide_along_axis_ * axes_.z;
    inverse_across_ = inverse_sqrt(dot(across, across));
    axes_.x = inverse_across_ * across;
    axes_.y = cross(axes_.z, axes_.x);
  }

  /// Takes local components to those of the laboratory.
  POLMD_INLINE Mat3d rotation() const {
    return transpose(Mat3d{axes_.x, mirrored_ ? -axes_.y : axes_.y, axes_.z});
  }

  /// The gradients on the z, x and y atoms, as rows. From δE = −τ·δω, where the frame turns by
  /// δω = e_z × δe_z + (e_y·δe_x) e_z.
  POLMD_INLINE Mat3d gradients(const Vec3d& torque) const {
    const Vec3d by_guide = (-dot(torque, axes_.z) * inverse_across_) * axes_.y;
    const Vec3d by_axis = inverse_axis_ * (cross(axes_.z, torque) - guide_along_axis_ * by_guide);
    Mat3d result;
    POLMD_UNROLL
    for (int arm = 0; arm < 3; ++arm) {
      const Vec3d by_unit = in_axis_[arm] * by_axis + in_guide_[arm] * by_guide;
      result[arm] = inverse_lengths_[arm] * (by_unit - dot(by_unit, units_[arm]) * units_[arm]);
    }
    return result;
  }

 private:
  Vec3d in_axis_, in_guide_;  // how much of each unit vector goes into Z and into h
  bool mirrored_;
  Vec3d inverse_lengths_{};
  Mat3d units_{}, axes_{};
  double inverse_axis_ = 0, guide_along_axis_ = 0, inverse_across_ = 0;
};

}  // namespace polmd
