#include "model/independent_distances.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "physics/scalar.hpp"

namespace polmd {

bool IndependentDistances::add(int a, int b) {
  // Of the squared gradient. The third angle of a pyramid has 0.6 at 107°, and this at 119.5°.
  constexpr double least_share = 0.08;
  const int end = static_cast<int>(rows_.size());
  const auto first_use = [&](int atom) { return first_use_[atom] < 0 ? end : first_use_[atom]; };
  const Vec3d r = positions_[a] - positions_[b];
  Row row{a, b, r / norm(r), std::min(first_use(a), first_use(b)), {}};

  double share = 1;
  for (int column = row.begin; column < end; ++column) {
    const Row& other = rows_[column];
    const auto sign = [&](int atom) { return atom == other.a ? 1 : atom == other.b ? -1 : 0; };
    double overlap = (sign(a) - sign(b)) * dot(row.direction, other.direction) / 2;
    for (int inner = std::max(row.begin, other.begin); inner < column; ++inner) {
      overlap -= row.values[inner - row.begin] * other.values[inner - other.begin];
    }
    share -= power<2>(row.values.emplace_back(overlap / other.values.back()));
  }
  if (share < least_share) return false;

  row.values.push_back(std::sqrt(share));
  for (const int atom : {a, b}) first_use_[atom] = first_use(atom);
  rows_.push_back(std::move(row));
  return true;
}

}  // namespace polmd
