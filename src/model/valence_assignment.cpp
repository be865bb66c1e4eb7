#include "model/valence_assignment.hpp"

#include <utility>

namespace polmd {

Valence assign_valence(const Keywords& keywords, const Topology& topology, const Alchemy& alchemy) {
  constexpr std::array assignments{
      std::pair{Term::bond, &assign_bonds},
      std::pair{Term::angle, &assign_angles},
      std::pair{Term::stretch_bend, &assign_stretch_bends},
      std::pair{Term::urey_bradley, &assign_urey_bradleys},
      std::pair{Term::out_of_plane_bend, &assign_out_of_plane_bends},
      std::pair{Term::improper_dihedral, &assign_improper_dihedrals},
      std::pair{Term::improper_torsion, &assign_improper_torsions},
      std::pair{Term::torsion, &assign_torsions},
      std::pair{Term::pi_torsion, &assign_pi_torsions},
      std::pair{Term::stretch_torsion, &assign_stretch_torsions},
      std::pair{Term::angle_torsion, &assign_angle_torsions},
      std::pair{Term::torsion_torsion, &assign_torsion_torsions},
  };

  Valence valence;
  ChainParameters chains(keywords, topology);
  for (const auto& [term, assign] : assignments) {
    if (keywords.term_on(term)) assign({keywords, topology, alchemy, chains, valence, term});
  }
  chains.check_all_used(keywords);
  return valence;
}

}  // namespace polmd
