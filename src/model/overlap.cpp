#include "model/overlap.hpp"

#include <algorithm>
#include <cmath>

#include "model/nonbonded_records.hpp"

namespace polmd {
namespace {

using Records = std::vector<const Record*>;

/// Null if the atom has none, or the term is not in use.
const Record* record_of(const Records& records, int atom) {
  return records.empty() ? nullptr : records[atom];
}

double field_of(const Records& records, int atom, std::size_t field) {
  const Record* record = record_of(records, atom);
  return record != nullptr ? record->real(field) : 0;
}

double exponent_of(const Records& records, int atom, std::size_t field) {
  const Record* record = record_of(records, atom);
  return record != nullptr ? record->nonnegative(field, "an exponent") : 0;
}

/// Tinker takes exponents within 0.001 for equal, and gives both the value of the earlier atom.
std::array<double, 2> exponent_pair(const Records& records, int own, int other, std::size_t field) {
  const std::array both{exponent_of(records, own, field), exponent_of(records, other, field)};
  if (std::abs(both[0] - both[1]) >= 0.001) return both;
  const double earlier = both[own < other ? 0 : 1];
  return {earlier, earlier};
}

/// The records by class, if `field` is not 0 in that of some atom. If `required`, every atom then
/// needs one.
Records records_in_use(const Keywords& keywords, std::string_view name, const Topology& topology,
                       std::size_t field, bool required) {
  if (!keywords.has(name)) return {};
  Records records = find_records(keywords, name, topology, &AtomType::atom_class);
  const auto acts = [&](const Record* record) {
    return record != nullptr && record->real(field) != 0;
  };
  if (std::ranges::none_of(records, acts)) return {};
  return required ? record_of_each_atom(keywords, name, topology, &AtomType::atom_class) : records;
}

}  // namespace

OverlapParameters::OverlapParameters(const Keywords& keywords, const Topology& topology,
                                     const Alchemy& alchemy, bool multipoles, bool polarizes)
    : keywords_(keywords), alchemy_(alchemy) {
  if (multipoles || polarizes) penetration_ = records_in_use(keywords, "chgpen", topology, 2, true);
  if (keywords.term_on(Term::repulsion)) {
    repulsion_ = records_in_use(keywords, "repulsion", topology, 1, true);
  }
  if (keywords.term_on(Term::charge_transfer)) {
    transfer_ = records_in_use(keywords, "chgtrn", topology, 1, false);
  }
  if (polarizes) exchange_ = records_in_use(keywords, "exchpol", topology, 1, false);
}

std::array<const Record*, 4> OverlapParameters::records_of(int atom) const {
  return {record_of(penetration_, atom), record_of(repulsion_, atom), record_of(transfer_, atom),
          record_of(exchange_, atom)};
}

double OverlapParameters::repelling_charge(int atom) const {
  return -std::abs(field_of(repulsion_, atom, 3));
}

Electrostatics::Pair::Penetration OverlapParameters::penetration(int own, int other) const {
  // Like the multipoles, the cores are scaled only while their own term is on.
  const bool scaled = keywords_.term_on(Term::multipole);
  const auto core = [&](int atom) {
    return std::abs(field_of(penetration_, atom, 1)) *
           (scaled ? alchemy_.electrostatic_scale(atom) : 1);
  };
  return {{core(own), core(other)}, exponent_pair(penetration_, own, other, 2)};
}

Electrostatics::Pair::Repulsion OverlapParameters::repulsion(int own, int other) const {
  if (!repels()) return {};
  const double lambda = alchemy_.coupling(own, other);
  return {std::pow(lambda, 5) * field_of(repulsion_, own, 1) * field_of(repulsion_, other, 1),
          std::pow(lambda, 3) * (1 - lambda), exponent_pair(repulsion_, own, other, 2)};
}

Electrostatics::Pair::Transfer OverlapParameters::transfer(int own, int other) const {
  if (!transfers()) return {};
  const double scale =
      std::min(alchemy_.electrostatic_scale(own), alchemy_.electrostatic_scale(other));
  const auto height = [&](int atom) { return scale * field_of(transfer_, atom, 1); };
  const auto exponent = [&](int atom) {
    const double value = exponent_of(transfer_, atom, 2);
    return value == 0 ? 1000 : value;
  };
  if (keywords_.choice("chargetransfer") == "combined") {
    return {{std::sqrt(std::abs(height(own) * height(other))), 0},
            {(exponent(own) + exponent(other)) / 2, 0}};
  }
  return {{height(own), height(other)}, {exponent(other), exponent(own)}};
}

Electrostatics::Pair::Exchange OverlapParameters::exchange(
    int own, int other, const std::vector<double>& polarizabilities) const {
  const auto flagged = [&](int atom) {
    return exchange_[atom] != nullptr && exchange_[atom]->real_or(4, 0) != 0;
  };
  if (!exchanges() || !(flagged(own) || flagged(other))) return {};
  const auto spring = [&](int atom) {
    if (polarizabilities[atom] == 0) return 0.0;
    return field_of(exchange_, atom, 1) * field_of(exchange_, own, 2) *
           field_of(exchange_, other, 2) / polarizabilities[atom];
  };
  Electrostatics::Pair::Exchange pair{.springs = {spring(own), spring(other)}};
  const double mean = std::sqrt(exponent_of(exchange_, own, 3) * exponent_of(exchange_, other, 3));
  const std::string_view form = keywords_.choice("exchange-polar");
  if (form == "g") {
    pair.gaussian = mean / 10;
  } else {
    pair.exponents =
        form == "s2" ? exponent_pair(exchange_, own, other, 3) : std::array{mean, mean};
  }
  return pair;
}

}  // namespace polmd
