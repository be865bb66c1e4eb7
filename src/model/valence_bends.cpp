// Bonds, angles, and the terms that couple them.
#include <algorithm>

#include "model/valence_assignment.hpp"

namespace polmd {

void assign_bonds(const Assignment& job) {
  const double unit = job.keywords.real("bondunit");
  const bool morse = job.keywords.choice("bondtype") == "morse";
  const WellShape<4> shape(job.keywords, "bond", unit);
  auto bonds = job.list<Bond>();
  auto morse_bonds = job.list<MorseBond>();

  for_each_bond(job.topology, [&](const Tuple<2>& atoms) {
    const Constants& bond = job.chains.bond(atoms);
    if (morse) {
      const double depth = unit * bond[0] / (MorseBond::steepness * MorseBond::steepness);
      morse_bonds.add(atoms, MorseBond{depth, bond[1]});
    } else {
      bonds.add(atoms, Bond{shape(bond[0], bond[1])});
    }
  });
}

void assign_angles(const Assignment& job) {
  const double unit = job.keywords.real("angleunit");
  const WellShape<6> shape(job.keywords, "angle", unit, units::degrees);
  auto ordinary = job.list<AngleBend>();
  auto in_plane = job.list<InPlaneBend>();
  auto fourier = job.list<FourierBend>();

  // An in-plane angle does not hold its vertex in the plane. If a force field has out-of-plane
  // bends for that, but none at this vertex, the ordinary angle takes over.
  const std::vector<int> centres = out_of_plane_centres(job.keywords);
  const auto may_project = [&](int vertex) {
    return centres.empty() ||
           std::ranges::binary_search(centres, job.topology.atom(vertex).atom_class);
  };

  for_each_angle(job.topology, [&](const Tuple<3>& atoms) {
    const auto [a, b, c] = atoms;
    const auto [kind, k, rest, folds] = job.chains.angle(atoms);
    if (kind == AngleKind::fourier) {
      const double amplitude = 2 * unit * square_degrees * k / (folds * folds);
      fourier.add(atoms, FourierBend{amplitude, folds, rest / units::degrees});
    } else if (kind == AngleKind::in_plane && may_project(b)) {
      const int d = neighbors_outside(job.topology, b, atoms).front();
      in_plane.add({a, b, c, d}, InPlaneBend{shape(k, rest)});
    } else {
      ordinary.add(atoms, AngleBend{shape(k, rest)});
    }
  });
}

void assign_stretch_bends(const Assignment& job) {
  RecordTable<3> table(job.keywords, {"strbnd", 2, 2});
  const double unit = job.keywords.real("strbndunit") * units::degrees;
  auto list = job.list<StretchBend>();

  for_each_angle(job.topology, [&](Tuple<3> atoms) {
    const Tuple<3> classes = classes_of(job.topology, atoms);
    const auto* entry = table.first(classes);
    if (entry == nullptr) return;
    const Constants& k = table.specific_or(atoms, *entry);
    // The first constant goes with a record's first class, or else with the lower atom.
    if (&k == entry && entry->classes != classes) atoms = reversed(atoms);
    const auto [a, b, c] = atoms;
    list.add(atoms, StretchBend{unit * k[0], unit * k[1], job.chains.rest_length(a, b),
                                job.chains.rest_length(b, c), job.chains.rest_angle(a, b, c)});
  });
  table.check_all_used();
}

void assign_urey_bradleys(const Assignment& job) {
  RecordTable<3> table(job.keywords, {"ureybrad", 2, 2});
  const WellShape<4> shape(job.keywords, "urey", job.keywords.real("ureyunit"));
  auto list = job.list<UreyBradley>();

  for_each_angle(job.topology, [&](const Tuple<3>& atoms) {
    const auto* entry = table.first(classes_of(job.topology, atoms));
    if (entry == nullptr) return;
    const Constants& spring = table.specific_or(atoms, *entry);
    list.add({atoms[0], atoms[2]}, UreyBradley{{shape(spring[0], spring[1])}});
  });
  table.check_all_used();
}

}  // namespace polmd
