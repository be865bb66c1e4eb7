// Random numbers as a pure function of what they are for, so that no generator has a state and
// neither the device nor the order of the work changes a draw.
#pragma once

#define R123_USE_SSE 0  // only Random123's AES generators need the intrinsics
#include <Random123/philox.h>

#include <cmath>
#include <cstdint>
#include <numbers>

#include "physics/vector.hpp"

namespace polmd {

enum class Purpose : std::uint8_t { first_velocities, thermostat, friction, barostat, exchange };

/// Three standard normal numbers and one that is uniform in (0, 1), all independent.
struct Draw {
  Vec3d normal;
  double uniform;
};

/// One of the independent sequences of a run. Philox: Salmon et al., SC '11.
struct RandomStream {
  std::uint64_t seed = 0;
  Purpose purpose{};
  std::int64_t step = 0;

  /// The index is an atom in input order, or counts the draws for the system as a whole.
  POLMD_INLINE Draw operator[](int index) const {
    const auto kind = static_cast<std::uint32_t>(purpose);
    const auto block = [&](std::uint32_t half) {
      const auto time = 2 * static_cast<std::uint64_t>(step) + half;
      return r123::Philox4x32()({{static_cast<std::uint32_t>(index), kind, low(time), high(time)}},
                                {{low(seed), high(seed)}});
    };
    const auto bits = block(0);
    // Box and Muller's transformation
    const double radius = std::sqrt(-2 * std::log(fraction(bits.v[0])));
    const double angle = 2 * std::numbers::pi * fraction(bits.v[1]);
    const double third = std::sqrt(-2 * std::log(fraction(bits.v[2]))) *
                         std::cos(2 * std::numbers::pi * fraction(bits.v[3]));
    return {{radius * std::cos(angle), radius * std::sin(angle), third}, fraction(block(1).v[0])};
  }

 private:
  POLMD_INLINE static std::uint32_t low(std::uint64_t word) {
    return static_cast<std::uint32_t>(word);
  }
  POLMD_INLINE static std::uint32_t high(std::uint64_t word) { return low(word >> 32U); }
  POLMD_INLINE static double fraction(std::uint32_t bits) { return (bits + 0.5) * 0x1p-32; }
};

/// The sum of the squares of `degrees` standard normal numbers, from the stream's draws `first`
/// and on. It is twice a gamma variate: Marsaglia and Tsang, ACM Trans. Math. Softw. 26, 363
/// (2000).
POLMD_INLINE double chi_squared(int degrees, const RandomStream& stream, int first) {
  if (degrees == 0) return 0;
  const double d = 0.5 * degrees - 1.0 / 3;
  for (int index = first;; ++index) {
    const Draw draw = stream[index];
    const double x = draw.normal.x;
    if (degrees == 1) return x * x;
    const double root = 1 + x / std::sqrt(9 * d);
    const double v = root * root * root;
    if (v > 0 && std::log(draw.uniform) < 0.5 * x * x + d * (1 - v + std::log(v))) return 2 * d * v;
  }
}

}  // namespace polmd
