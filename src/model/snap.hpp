// SNAP, a potential fitted to the bispectrum of each atom's neighbours, and the ZBL repulsion that
// many of its models are fitted on top of.
#pragma once

#include <vector>

#include "io/snap_files.hpp"

namespace polmd {

struct Snap {
  /// An atom has the energy constant + linear·B + ½ B·quadratic B in kcal/mol, where B is its
  /// bispectrum with nothing subtracted.
  struct Element {
    double radius = 0;  ///< the cutoff of a pair is the sum of two, Å
    double weight = 0;
    double constant = 0;
    std::vector<double> linear;
    std::vector<double> quadratic;  ///< a symmetric matrix; empty in a linear model
  };

  SnapSettings settings;
  std::vector<Element> elements;  ///< only those that occur
  std::vector<int> kinds;         ///< for each atom, its place in `elements`
};

struct Zbl {
  double inner = 0, outer = 0;      ///< Å
  std::vector<int> atomic_numbers;  ///< only those that occur
  std::vector<int> kinds;           ///< for each atom, its place in `atomic_numbers`
};

}  // namespace polmd
