#include "model/electrostatics.hpp"

#include <algorithm>
#include <string>
#include <tuple>
#include <utility>

#include "model/charge_flux.hpp"
#include "model/ewald.hpp"
#include "model/multipoles.hpp"
#include "model/overlap.hpp"
#include "model/polarization.hpp"
#include "model/ranges.hpp"
#include "model/scaled_pairs.hpp"
#include "model/species.hpp"

namespace polmd {
namespace {

using Scales = Electrostatics::Scales;

/// Polarization groups are neighbours if a bond links them.
IndexRows link_groups(const Components& groups, const Topology& topology) {
  std::vector<std::pair<int, int>> links;
  for (int atom = 0; atom < topology.atom_count(); ++atom) {
    for (const int neighbor : topology.neighbors(atom)) {
      const int own = groups.index[atom];
      const int other = groups.index[neighbor];
      if (own != other) links.emplace_back(own, other);
    }
  }
  return IndexRows::from_pairs(groups.members.size(), links);
}

struct ScaleRules {
  ScaleFactors multipole, repulsion, polar_between, polar_within, induce;  ///< by bonds
  ScaleFactors direct, mutual;  ///< by links between the atoms' groups
  bool direct_is_polar = false;

  ScaleRules(const Keywords& keywords, const Electrostatics& term)
      : multipole(keywords, "mpole", "scale", 1) {
    if (term.repulsion) repulsion = {keywords, "rep", "scale", 1};
    if (!term.polarization) return;
    polar_between = {keywords, "polar", "scale", 1};
    polar_within = {keywords, "polar", "intra", 1};
    direct_is_polar = keywords.has("d-equals-p");
    if (!direct_is_polar) direct = {keywords, "direct", "scale", 0};
    if (term.damping == Damping::penetration) {
      induce = {keywords, "induce", "scale", 1};
    } else {
      mutual = {keywords, "mutual", "scale", 0};
    }
  }

  int bond_reach() const {
    return std::max({multipole.reach(), repulsion.reach(), polar_between.reach(),
                     polar_within.reach(), induce.reach()});
  }

  Scales at(int bonds, int links) const {
    const double polar = (links == 0 ? polar_within : polar_between).at(bonds);
    return {multipole.at(bonds), direct_is_polar ? polar : direct.at(links), polar,
            mutual.at(links) * induce.at(bonds), repulsion.at(bonds)};
  }
};

ScaledPairs<Scales> scale_pairs(const ScaleRules& rules, const Topology& topology,
                                const Components& groups) {
  const IndexRows links = link_groups(groups, topology);
  const int group_reach = std::max(rules.direct.reach(), rules.mutual.reach());
  Neighborhood near_groups(links, group_reach);
  Neighborhood near_atoms(topology.bonds, rules.bond_reach());
  ScaledPairsBuilder pairs(Scales{});
  const auto add = [&](int partner) {
    pairs.add(partner,
              rules.at(near_atoms.steps_to(partner), near_groups.steps_to(groups.index[partner])));
  };
  for (int atom = 0; atom < topology.atom_count(); ++atom) {
    const auto reached_groups = near_groups.move_to(groups.index[atom]);
    std::ranges::for_each(near_atoms.move_to(atom).subspan(1), add);
    for (const int group : group_reach >= 0 ? reached_groups : std::span<const int>()) {
      for (const int partner : groups.members[group]) {
        if (near_atoms.steps_to(partner) == Neighborhood::beyond) add(partner);
      }
    }
    pairs.end_atom();
  }
  return std::move(pairs).finish();
}

TaperedRange overlap_range(const Keywords& keywords, const std::string& prefix, const Cell& cell) {
  const std::string name = prefix + "-cutoff";
  const double cutoff = cutoff_of(keywords, name, keywords.real(name), cell);
  return {cutoff, taper_start_of(keywords, prefix + "-taper", cutoff, cell)};
}

/// While the multipoles are still those of the force field: no lambda scales the ones that repel.
void add_overlap_terms(Electrostatics& term, const OverlapParameters& overlap,
                       const Keywords& keywords, const Cell& cell) {
  if (overlap.transfers()) term.charge_transfer = overlap_range(keywords, "chgtrn", cell);
  if (overlap.exchanges()) term.exchange = overlap_range(keywords, "repuls", cell);
  if (!overlap.repels()) return;
  Electrostatics::Repulsion repulsion{overlap_range(keywords, "repuls", cell), term.multipoles};
  for (int atom = 0; Multipole<double> & multipole : repulsion.multipoles) {
    multipole.charge = overlap.repelling_charge(atom++);
  }
  term.repulsion = std::move(repulsion);
}

void scale_ligand(Electrostatics& term, const Alchemy& alchemy) {
  for (int atom = 0; Multipole<double> & multipole : term.multipoles) {
    const double scale = alchemy.electrostatic_scale(atom);
    if (term.multipole_term) {
      multipole = {scale * multipole.charge, scale * multipole.dipole,
                   scale * multipole.quadrupole};
    }
    if (term.polarization) term.polarization->polarizabilities[atom] *= scale;
    ++atom;
  }
}

void assign_pairs(Electrostatics& term, const OverlapParameters& overlap,
                  const std::optional<PolarizationAssignment>& polarization,
                  const Topology& topology, const Alchemy& alchemy) {
  const std::vector<int>& types = topology.type_index;
  const Species species(topology.atom_count(), [&](int atom) {
    // POLARIZABLE can part the atoms of a type, and the springs of exchange depend on α.
    const bool polarizes = term.polarization && term.polarization->polarizabilities[atom] != 0;
    return std::tuple(types[atom], static_cast<bool>(alchemy.in_ligand[atom]), polarizes,
                      overlap.records_of(atom));
  });
  KindTable<Electrostatics::Pair> kinds(species, [&](int own, int other) {
    Electrostatics::Pair pair;
    if (polarization && term.polarization) {
      pair = polarization->dampings[types[own]][types[other]];
      pair.exchange = overlap.exchange(own, other, term.polarization->polarizabilities);
    }
    pair.penetration = overlap.penetration(own, other);
    pair.repulsion = overlap.repulsion(own, other);
    pair.transfer = overlap.transfer(own, other);
    return pair;
  });
  term.kinds = std::move(kinds.of_atom);
  term.kind_count = kinds.kind_count;
  term.pairs = std::move(kinds.pairs);
}

/// HIPPO, AMOEBA+ and exchange polarization are defined for one set of dipoles.
void refuse_undefined_models(const Electrostatics& term, const Keywords& keywords) {
  if (term.has_two_sets() && (term.damping != Damping::thole || term.exchange)) {
    throw InputError(
        "charge penetration, direct damping and exchange polarization need equal direct and polar "
        "scales",
        "add d-equals-p, as the HIPPO and AMOEBA+ parameter files do");
  }
  if (term.exchange && term.polarization && term.polarization->series.size() > 1) {
    throw keywords.find("polarization")
        ->error_at(0, "exchange polarization needs mutual or direct dipoles");
  }
}

}  // namespace

bool uses_multipoles(const Keywords& keywords) {
  return (keywords.term_on(Term::multipole) && keywords.has("multipole")) ||
         (keywords.term_on(Term::polarization) && keywords.has("polarize"));
}

std::optional<Electrostatics> assign_electrostatics(const Keywords& keywords,
                                                    const Topology& topology, const Cell& cell,
                                                    const Alchemy& alchemy) {
  Electrostatics term;
  term.multipole_term = uses_multipoles(keywords) && keywords.term_on(Term::multipole);
  auto polarization =
      uses_multipoles(keywords) ? assign_polarization(keywords, topology) : std::nullopt;
  const OverlapParameters overlap(keywords, topology, alchemy, term.multipole_term,
                                  polarization.has_value());
  const bool electric = term.multipole_term || polarization;
  if (!electric && !overlap.repels() && !overlap.transfers()) return {};
  keywords.check(Use::electrostatics);

  term.coulomb = keywords.real("electric") / keywords.real("dielectric");
  if (electric || overlap.repels()) {
    assign_multipoles(term, keywords, topology);
  } else {
    term.multipoles.resize(topology.atom_count());
    term.frames.resize(topology.atom_count());
  }
  add_overlap_terms(term, overlap, keywords, cell);
  if (polarization) term.polarization = std::move(polarization->term);
  if (overlap.penetrates()) term.damping = Damping::penetration;
  if (polarization && polarization->damps_direct) term.damping = Damping::direct;
  if (keywords.choice("penetration") == "gordon2") term.density = ValenceDensity::gordon2;
  scale_ligand(term, alchemy);
  assign_pairs(term, overlap, polarization, topology, alchemy);
  // Without polarization no scale depends on groups, so molecules serve as well as any.
  term.scaled = scale_pairs({keywords, term}, topology,
                            polarization ? std::move(polarization->groups)
                                         : Components{topology.molecules, topology.molecule_index});
  refuse_undefined_models(term, keywords);
  if (!electric) return term;

  term.flux = assign_charge_flux(keywords, topology, alchemy);
  if (keywords.has("ewald")) {
    term.cutoff = ewald_cutoff(keywords, cell);
    assign_ewald_sums(term, keywords, cell);
  } else {
    term.cutoff = cutoff_of(keywords, "mpole-cutoff", usual_cutoff(cell), cell);
  }
  return term;
}

}  // namespace polmd
