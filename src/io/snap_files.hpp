// LAMMPS's .snapparam and .snapcoeff files. Their units are eV and Å.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "io/source.hpp"

namespace polmd {

struct SnapSettings {
  double cutoff_scale = 0;       ///< rcutfac
  int top = 0;                   ///< twojmax, the highest level n = 2j
  double angle_range = 0.99363;  ///< rfac0
  double inner = 0;              ///< rmin0
  bool fades = true;             ///< switchflag
  bool shifted = true;           ///< bzeroflag
  bool quadratic = false;        ///< quadraticflag
};

struct SnapBlock {
  std::string symbol;
  double radius = 0, weight = 0;
  /// β₀, a β for each component and, in a quadratic model, the upper triangle of α by rows.
  std::vector<double> coefficients;
};

/// The levels n₁, n₂ and n of each component of the bispectrum, in the order of the coefficients.
std::vector<std::array<int, 3>> bispectrum_components(int top);

/// Both throw `InputError`.
SnapSettings read_snap_settings(const Source& source);
std::vector<SnapBlock> read_snap_blocks(const Source& source, const SnapSettings& settings);

}  // namespace polmd
