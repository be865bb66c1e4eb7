// Takes the multipole and polarization energies apart on the host, as Tinker does. The memory must
// be that of the CPU back end.
#pragma once

#include <optional>
#include <vector>

#include "forces/pair_items.hpp"
#include "forces/particle_mesh.hpp"
#include "forces/screening_tables.hpp"
#include "ops/multipole_pairs.hpp"

namespace polmd {

template <int sets>
struct MultipoleItems {
  using Source = SiteSource<double, sets>;

  Term term;
  PairList<double> list;
  const int* atom_of_slot;
  const Padded<Source>* sources;
  const ScreeningTables<double>& screening;
  double coulomb;

  /// With no Ewald sum, these are the pairs as they would be in isolation.
  void list_items(const std::optional<EwaldSum>& ewald, const ItemVisitor& visit) const {
    with_kernel(ewald, [&](const auto& kernel) {
      const auto energy_of = [&](const ListedPair& pair) {
        const PairScales<double> scales = kernel.screening.scales[pair.geometry.scaling];
        const double scale =
            term == Term::multipole ? scales.multipole : scales.mean - scales.difference;
        if (!ewald && scale == 0) return 0.0;
        return part([&](double sign) {
          return pair.energy(kernel, source(pair.slots[0], sign), source(pair.slots[1], sign));
        });
      };
      list_pairs(list, atom_of_slot, energy_of, visit);
    });
  }

  /// The mesh holds the potential of the permanent multipoles.
  std::vector<double> atom_energies(int atom_count, const EwaldSum& ewald,
                                    const ParticleMesh<double, sets>& mesh) const {
    std::vector<double> energies(atom_count);
    list_items(ewald, dividing_among(energies, term));
    with_kernel(ewald, [&](const auto& kernel) {
      for (int slot = 0; slot < atom_count; ++slot) {
        // A dipole meets the whole potential, but each permanent pair is shared by two sites.
        const double share = term == Term::multipole ? 0.5 : 1;
        energies[atom_of_slot[slot]] += part([&](double sign) {
          const Source site = source(slot, sign);
          return kernel.self_energy(site) + share * mesh.energy_in_potential(slot, site.total());
        });
      }
    });
    return energies;
  }

 private:
  /// The site's multipole, with `sign` times μᵈ and no μᵖ.
  Source source(int slot, double sign) const {
    const Source& whole = sources[slot];
    Source site{whole.permanent, {}};
    for (int set = 0; set < sets; ++set) {
      site.induced[set] = sign / 2 * (whole.induced.mean() + whole.induced.difference());
    }
    return site;
  }

  /// The polarization energy −μᵈ·Eᵖ/2 is the part of the functional that is odd in those dipoles.
  template <class Functional>
  double part(const Functional& at) const {
    return coulomb * (term == Term::multipole ? at(0) : (at(1) - at(-1)) / 2);
  }

  template <class Use>
  void with_kernel(const std::optional<EwaldSum>& ewald, const Use& use) const {
    screening.template with_screening<sets>(ewald, true, [&]<class Model>(const Model& model) {
      use(MultipoleForces<Model, sets, true>{list, sources, model, {}, coulomb, false, nullptr});
    });
  }
};

}  // namespace polmd
