// Torsions, pi-torsions, and the couplings of a torsion to its bonds and angles.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "model/valence_assignment.hpp"

namespace polmd {
namespace {

constexpr int torsion_folds = 6;

/// Visits each torsion that has a record, in the record's direction, with a function that makes
/// the nth coupling of that record.
template <class Visit>
void for_each_coupling(const Assignment& job, const RecordTable<4>& table, bool ends_may_be_wild,
                       double unit, const Visit& visit) {
  for_each_torsion(job.topology, [&](const Tuple<4>& atoms) {
    Tuple<4> classes = classes_of(job.topology, atoms);
    if (ends_may_be_wild && table.first(classes) == nullptr) classes.front() = classes.back() = 0;
    const auto* entry = table.first(classes);
    if (entry == nullptr) return;

    // A coupling takes the phases of the torsion itself.
    const auto phases = read_harmonics<torsion_folds>(job.chains.torsion(atoms)).phases;
    visit(entry->classes == classes ? atoms : reversed(atoms), [&](std::size_t nth, double rest) {
      Harmonics<3> harmonics;
      for (std::size_t n = 0; n < 3; ++n) {
        harmonics.amplitudes[n] = (*entry)[3 * nth + n];
        harmonics.phases[n] = phases[n];
      }
      return TorsionCoupling{rest, harmonics.series(unit)};
    });
  });
}

/// The bonds that ROTATABLE-BOND lists, in both directions.
std::set<Tuple<2>> rotatable_bonds(const Keywords& keywords, const Topology& topology) {
  std::set<Tuple<2>> bonds;
  for (const Record& record : keywords.records("rotatable-bond")) {
    for (std::size_t i = 0; i == 0 || i < record.size(); i += 2) {
      const int a = record.atom(i, topology.atom_count());
      const int b = record.atom(i + 1, topology.atom_count());
      if (!topology.bonded(a, b)) {
        throw record.error_at(i, fmt::format("atoms {} and {} are not bonded", a + 1, b + 1));
      }
      bonds.insert({{a, b}, {b, a}});
    }
  }
  return bonds;
}

}  // namespace

template <int Folds>
FourierSeries<Folds> Harmonics<Folds>::series(double unit) const {
  FourierSeries<Folds> sum{};
  for (int n = 0; n < Folds; ++n) {
    const double amplitude = unit * amplitudes[n];
    sum.constant += amplitude;
    sum.cosines[n] = amplitude * std::cos(phases[n] / units::degrees);
    sum.sines[n] = amplitude * std::sin(phases[n] / units::degrees);
  }
  return sum;
}

template <int Folds>
Harmonics<Folds> read_harmonics(const Constants& constants) {
  constexpr std::size_t tuple_size = 4;
  Harmonics<Folds> harmonics;
  for (std::size_t column = 0; column < constants.values.size(); column += 3) {
    const double folds = constants[column + 2];
    if (folds >= 1 && folds <= Folds && folds == std::rint(folds)) {
      const auto n = static_cast<std::size_t>(folds) - 1;
      harmonics.amplitudes[n] = constants[column];
      harmonics.phases[n] = constants[column + 1];
    } else if (constants[column] != 0) {
      throw constants.record->error_at(
          tuple_size + column,
          fmt::format("this amplitude needs a phase and a periodicity from 1 to {}", Folds));
    }
  }
  return harmonics;
}

template struct Harmonics<3>;
template Harmonics<3> read_harmonics(const Constants& constants);

void assign_torsions(const Assignment& job) {
  const double unit = job.keywords.real("torsionunit");
  const auto rotatable = rotatable_bonds(job.keywords, job.topology);
  const auto in_ligand = [&](int atom) { return job.alchemy.in_ligand[atom]; };
  auto list = job.list<Torsion>();
  for_each_torsion(job.topology, [&](const Tuple<4>& atoms) {
    const bool scaled =
        rotatable.contains({atoms[1], atoms[2]}) && std::ranges::all_of(atoms, in_ligand);
    const auto harmonics = read_harmonics<torsion_folds>(job.chains.torsion(atoms));
    list.add(atoms, Torsion{harmonics.series(scaled ? unit * job.alchemy.lambdas.torsion : unit)});
  });
}

void assign_pi_torsions(const Assignment& job) {
  const RecordTable<2> table(job.keywords, by_class_only({"pitors", 1, 1}));
  const double unit = job.keywords.real("pitorsunit");
  auto list = job.list<PiTorsion>();

  for_each_bond(job.topology, [&](const Tuple<2>& bond) {
    const auto [b, c] = bond;
    if (job.topology.neighbors(b).size() != 3 || job.topology.neighbors(c).size() != 3) return;
    const Constants* record = table.first(classes_of(job.topology, bond));
    if (record == nullptr) return;
    const std::vector<int> left = neighbors_outside(job.topology, b, bond);
    const std::vector<int> right = neighbors_outside(job.topology, c, bond);
    list.add({left[0], left[1], b, c, right[0], right[1]}, PiTorsion{unit * (*record)[0]});
  });
}

void assign_stretch_torsions(const Assignment& job) {
  const RecordTable<4> table(job.keywords, by_class_only({"strtors", 1, 9}));
  const double unit = job.keywords.real("strtorunit");
  auto list = job.list<StretchTorsion>();

  for_each_coupling(job, table, true, unit, [&](const Tuple<4>& atoms, const auto& coupling) {
    StretchTorsion formula{};
    for (std::size_t i = 0; i < formula.couplings.size(); ++i) {
      formula.couplings[i] = coupling(i, job.chains.rest_length(atoms[i], atoms[i + 1]));
    }
    list.add(atoms, formula);
  });
}

void assign_angle_torsions(const Assignment& job) {
  const RecordTable<4> table(job.keywords, by_class_only({"angtors", 1, 6}));
  const double unit = job.keywords.real("angtorunit") * units::degrees;
  auto list = job.list<AngleTorsion>();

  for_each_coupling(job, table, false, unit, [&](const Tuple<4>& atoms, const auto& coupling) {
    const auto [a, b, c, d] = atoms;
    list.add(atoms, AngleTorsion{{coupling(0, job.chains.rest_angle(a, b, c)),
                                  coupling(1, job.chains.rest_angle(b, c, d))}});
  });
}

}  // namespace polmd
