// The constraints of an atom with up to three others at fixed distances from it, such as a methyl
// group. The rows of a matrix are the arms, and an arm that is not there is 0.
#pragma once

#include "physics/vector.hpp"

namespace polmd {

/// Impulses g along the arms move the end of arm j by gⱼ armⱼ/mⱼ and the centre by −Σ gⱼ armⱼ/m.
class RigidStar {
 public:
  /// The masses are inverse ones, 0 for an end that is not there.
  POLMD_INLINE RigidStar(const Mat3d& arms, double centre, const Vec3d& ends)
      : arms_(arms), centre_(centre), ends_(ends) {
    const auto own = [&](int j) {
      return ends[j] > 0 ? (centre + ends[j]) * dot(arms[j], arms[j]) : 1;
    };
    const auto shared = [&](int j, int k) { return centre * dot(arms[j], arms[k]); };
    response_ = {own(0), own(1), own(2), shared(0, 1), shared(0, 2), shared(1, 2)};
  }

  /// Those that lower each arm's product with its own change by its error.
  POLMD_INLINE Vec3d impulses_against(const Vec3d& errors) const {
    return -solve(response_, errors);
  }

  POLMD_INLINE Vec3d centre_change(const Vec3d& impulses) const {
    return -centre_ * (impulses * arms_);
  }
  POLMD_INLINE Vec3d end_change(const Vec3d& impulses, int j) const {
    return (ends_[j] * impulses[j]) * arms_[j];
  }
  POLMD_INLINE Vec3d arm_change(const Vec3d& impulses, int j) const {
    return ends_[j] > 0 ? end_change(impulses, j) - centre_change(impulses) : Vec3d{};
  }

 private:
  Mat3d arms_;
  double centre_;
  Vec3d ends_;
  Symmetric<double> response_{};
};

}  // namespace polmd
