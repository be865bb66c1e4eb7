// The bonded terms of a system, assigned to its atoms. Atoms count from 0.
#pragma once

#include <array>
#include <tuple>
#include <vector>

#include "model/term.hpp"
#include "physics/valence.hpp"

namespace polmd {

/// The interactions that follow one formula.
template <class Formula>
struct InteractionList {
  struct Interaction {
    std::array<int, Formula::atom_count> atoms;
    int formula;  ///< its place in `formulas`
  };

  Term term{};                    ///< under which their energy is reported
  std::vector<Formula> formulas;  ///< the distinct sets of constants
  std::vector<Interaction> interactions;
};

template <class... Formulas>
struct InteractionLists {
  std::tuple<InteractionList<Formulas>...> lists;

  template <class Formula>
  InteractionList<Formula>& of() {
    return std::get<InteractionList<Formula>>(lists);
  }

  /// Calls visit(list) for each list, in the order of the formulas.
  template <class Visit>
  void for_each(const Visit& visit) const {
    (visit(std::get<InteractionList<Formulas>>(lists)), ...);
  }

  /// Removes the interactions for which chosen(atoms) holds.
  template <class Chosen>
  void erase_if(const Chosen& chosen) {
    (std::erase_if(of<Formulas>().interactions,
                   [&](const auto& interaction) { return chosen(interaction.atoms); }),
     ...);
  }
};

/// A term that is switched off has no interactions.
using Valence = WithValenceFormulas<InteractionLists>;

}  // namespace polmd
