#include "forces/valence_items.hpp"

#include <cmath>
#include <vector>

#include "physics/units.hpp"

namespace polmd {
namespace {

double radians_of(double angle) {
  return angle;
}

double radians_of(const Phase<double>& phase) {
  return std::atan2(phase.sine, phase.cosine);
}

/// In Å and radians.
template <class... Coordinates, class Atoms>
std::array<double, sizeof...(Coordinates)> coordinate_values(Internal<Coordinates...> /*set*/,
                                                             const Atoms& r) {
  return {radians_of(Coordinates(r).value())...};
}

/// What Tinker shows of an interaction.
struct Shown {
  std::vector<int> places;  ///< among the formula's atoms
  std::vector<double> values;
  std::string_view variant = {};
};

using Values = std::span<const double>;
using units::degrees;

Shown shown(const Bond& bond, Values x) {
  return {{0, 1}, {bond.well.rest, x[0]}};
}
Shown shown(const UreyBradley& spring, Values x) {
  return shown(static_cast<const Bond&>(spring), x);
}
Shown shown(const MorseBond& bond, Values x) {
  return {{0, 1}, {bond.rest, x[0]}};
}
template <int atom_count, class Opening>
Shown shown(const PolynomialBend<atom_count, Opening>& bend, Values x) {
  return {{0, 1, 2}, {degrees * bend.well.rest, degrees * x[0]}, atom_count > 3 ? "Angle-IP" : ""};
}
Shown shown(const FourierBend& bend, Values x) {
  return {{0, 1, 2}, {degrees * bend.phase, degrees * x[0]}, "Angle-Cos"};
}
Shown shown(const StretchBend& coupling, Values x) {
  const double opening = degrees * (x[2] - coupling.theta0);
  return {{0, 1, 2}, {(x[0] - coupling.left0) * opening, (x[1] - coupling.right0) * opening}};
}
template <int corner>
Shown shown(const OutOfPlaneBend<corner>& /*bend*/, Values x) {
  return {{0, 1, 2, 3}, {degrees * std::abs(x[0] - right_angle)}};
}
Shown shown(const PiTorsion& /*torsion*/, Values x) {
  return {{2, 3}, {degrees * x[0]}};
}
Shown shown(const TorsionTorsion& /*map*/, Values x) {
  return {{0, 1, 2, 4, 5}, {degrees * x[0], degrees * x[1]}};
}
/// The other terms end in a dihedral.
template <class Formula>
Shown shown(const Formula& /*formula*/, Values x) {
  static_assert(Formula::atom_count == 4);
  return {{0, 1, 2, 3}, {degrees * x.back()}};
}

template <class Formula>
void list_range(const InteractionRange<Formula>& range, const ValenceInteractions& all,
                const ItemVisitor& visit) {
  for (const auto& record : std::span(range.records, range.end - range.begin)) {
    PerAtom<Formula::atom_count> r{};
    for (int i = 0; i < Formula::atom_count; ++i) r[i] = all.positions[record.members[i].atom];
    all.join(r);
    const Formula& formula = range.formulas[record.formula];
    auto [atoms, values, variant] =
        shown(formula, coordinate_values(typename Formula::Coordinates{}, r));
    for (int& place : atoms) place = record.members[place].atom;
    PerAtom<Formula::atom_count> gradient{};
    visit({atoms, values, Formula::Coordinates::differentiate(formula, r, gradient), variant});
  }
}

template <class... Formulas>
void list_ranges(const InteractionRanges<Formulas...>& all, int begin, const ItemVisitor& visit) {
  const auto list_if_chosen = [&]<class Formula>(const InteractionRange<Formula>& range) {
    if (range.begin == begin) list_range(range, all, visit);
  };
  (list_if_chosen(static_cast<const InteractionRange<Formulas>&>(all)), ...);
}

}  // namespace

void list_valence(const ValenceInteractions& interactions, int begin, const ItemVisitor& visit) {
  list_ranges(interactions, begin, visit);
}

}  // namespace polmd
