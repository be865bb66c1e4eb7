// Single interactions, which `analyze` lists and shares out among the atoms.
#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "model/term.hpp"

namespace polmd {

struct Item {
  std::span<const int> atoms;      ///< along the chain, or the two of a pair
  std::span<const double> values;  ///< such as the ideal and the actual length, in Å and degrees
  double energy = 0;               ///< kcal/mol
  std::string_view variant = {};   ///< Tinker's name for it, if the term has several forms
  int scaling = 0;                 ///< of a pair: the index of its scale factors
};

/// The spans last only for the call.
using ItemVisitor = std::function<void(const Item&)>;

/// Adds each energy in equal parts to the atoms of its chain, less the two ends if there are more.
ItemVisitor dividing_among(std::span<double> atom_energies, Term term);

}  // namespace polmd
