#pragma once

#include <cmath>
#include <cstdint>

#include "physics/vector.hpp"

namespace polmd {

/// The gradient of one atom, to which any thread may add. It is in fixed point, so the order of the
/// sum changes no bit.
class ScatteredGradient {
 public:
  /// In kcal/mol/Å. Adds nothing and returns false if the part is out of range or not a number.
  template <class Real>
  POLMD_INLINE bool add(const Vec3<Real>& part) {
    if (!(dot(part, part) < Real(largest_part * largest_part))) return false;
    POLMD_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
      const auto units = static_cast<Word>(std::llrint(Real(scale) * part[axis]));
#ifdef __CUDA_ARCH__
      atomicAdd(&words_[axis], units);
#else
      __atomic_fetch_add(&words_[axis], units, __ATOMIC_RELAXED);
#endif
    }
    return true;
  }

  /// Returns the sum, and starts the next.
  POLMD_INLINE Vec3d take() {
    const Vec3d sum = convert<double>(convert<std::int64_t>(words_)) / double{scale};
    words_ = {};
    return sum;
  }

 private:
  using Word = unsigned long long;
  static constexpr double scale = 0x1p36;
  static constexpr double largest_part = 0x1p19;  // 256 of these in one direction still fit

  Vec3<Word> words_;
};

}  // namespace polmd
