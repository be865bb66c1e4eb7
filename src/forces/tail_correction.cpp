#include "forces/tail_correction.hpp"

#include <numbers>

namespace polmd {

std::vector<double> count_pairs(const std::vector<int>& kinds, int kind_count) {
  std::vector<double> counts(kind_count);
  for (const int kind : kinds) ++counts[kind];
  std::vector<double> products;
  for (const double first : counts) {
    for (const double second : counts) products.push_back(first * second);
  }
  return products;
}

TailCorrection tail_correction(double taper_start, double cutoff,
                               const std::function<Radial<double>(double)>& all_pairs) {
  constexpr double end = 100;
  if (taper_start >= end) return {};
  const auto taper = Taper<double>::between(taper_start, cutoff);
  const int steps = static_cast<int>(2 * (end - taper_start));
  const double width = (end - taper_start) / steps;
  TailCorrection tail;
  for (int step = 0; step < steps; ++step) {
    const double r = taper_start + (step + 0.5) * width;
    const Radial<double> whole = all_pairs(r);
    const Radial<double> kept = r < cutoff ? taper(r, whole) : Radial<double>{};
    const double weight = 2 * std::numbers::pi * width * r * r;
    tail.energy += weight * (whole.energy - kept.energy);
    tail.virial += weight * r * (whole.slope - kept.slope) / 3;
  }
  return tail;
}

}  // namespace polmd
