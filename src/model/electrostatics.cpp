#include "model/electrostatics.hpp"

#include "model/assignment.hpp"
#include "model/ewald.hpp"
#include "model/multipoles.hpp"
#include "model/polarization.hpp"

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
  ScaleFactors multipole;
  ScaleFactors polar_between, polar_within;  ///< by bonds between the atoms
  ScaleFactors direct, mutual;               ///< by links between their groups
  bool direct_is_polar = false;

  ScaleRules(const Keywords& keywords, bool polarizes) : multipole(keywords, "mpole", "scale", 1) {
    if (!polarizes) return;
    polar_between = {keywords, "polar", "scale", 1};
    polar_within = {keywords, "polar", "intra", 1};
    direct_is_polar = keywords.has("d-equals-p");
    if (!direct_is_polar) direct = {keywords, "direct", "scale", 0};
    mutual = {keywords, "mutual", "scale", 0};
  }

  Scales at(int bonds, int links) const {
    const double polar = (links == 0 ? polar_within : polar_between).at(bonds);
    return {multipole.at(bonds), direct_is_polar ? polar : direct.at(links), polar,
            mutual.at(links)};
  }
};

ScaledPairs<Scales> scale_pairs(const ScaleRules& rules, const Topology& topology,
                                const Components& groups) {
  const IndexRows links = link_groups(groups, topology);
  const int group_reach = std::max(rules.direct.reach(), rules.mutual.reach());
  Neighborhood near_groups(links, group_reach);
  Neighborhood near_atoms(
      topology.bonds,
      std::max({rules.multipole.reach(), rules.polar_between.reach(), rules.polar_within.reach()}));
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

}  // namespace

bool uses_multipoles(const Keywords& keywords) {
  return keywords.has("multipole") &&
         (keywords.term_on(Term::multipole) ||
          (keywords.term_on(Term::polarization) && keywords.has("polarize")));
}

std::optional<Electrostatics> assign_electrostatics(const Keywords& keywords,
                                                    const Topology& topology, const Cell& cell,
                                                    const Alchemy& alchemy) {
  if (!uses_multipoles(keywords)) return {};
  keywords.check(Use::electrostatics);
  Electrostatics term;
  term.multipole_term = keywords.term_on(Term::multipole);
  assign_multipoles(term, keywords, topology);

  if (auto polarization = assign_polarization(keywords, topology)) {
    term.scaled = scale_pairs({keywords, true}, topology, polarization->groups);
    term.polarization = std::move(polarization->term);
  } else if (term.multipole_term) {
    // No scale depends on groups now, so molecules serve as well as any.
    term.scaled =
        scale_pairs({keywords, false}, topology, {topology.molecules, topology.molecule_index});
  } else {
    return {};
  }

  for (int atom = 0; atom < topology.atom_count(); ++atom) {
    const double scale = alchemy.electrostatic_scale(atom);
    auto& [charge, dipole, quadrupole] = term.multipoles[atom];
    if (term.multipole_term)
      term.multipoles[atom] = {scale * charge, scale * dipole, scale * quadrupole};
    if (term.polarization) term.polarization->sites[atom].polarizability *= scale;
  }

  term.coulomb = keywords.real("electric") / keywords.real("dielectric");
  if (keywords.has("ewald")) {
    term.cutoff = ewald_cutoff(keywords, cell);
    assign_ewald_sums(term, keywords, cell);
  } else {
    term.cutoff = cutoff_of(keywords, "mpole-cutoff", usual_cutoff(cell), cell);
  }
  return term;
}

}  // namespace polmd
