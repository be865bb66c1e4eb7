// The nonbonded parameters of a system, assigned to its atoms. Atoms count from 0.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "physics/multipole.hpp"

namespace polmd {

/// For each atom, the partners for which a term has scale factors other than 1. Every pair stands
/// in the rows of both its atoms.
struct ScaledPartnerRows {
  std::vector<int> first;           ///< atom i has the entries first[i] … first[i + 1] − 1
  std::vector<int> partners;        ///< ascending within a row
  std::vector<std::uint8_t> kinds;  ///< for each entry, its place in `scales`
};

template <class Scales>
struct ScaledPairs : ScaledPartnerRows {
  std::vector<Scales> scales;  ///< the first is all 1, and no entry has it
};

struct VanDerWaals {
  enum class Form : std::uint8_t { lennard_jones, buffered_14_7 };
  struct Pair {
    double minimum = 0;                   ///< Å; 0 only if the depth is 0
    double depth = 0;                     ///< kcal/mol
    double minimum_14 = 0, depth_14 = 0;  ///< the same for atoms three bonds apart
    double coupling = 1;                  ///< λ of the soft core

    bool operator==(const Pair&) const = default;
  };
  /// An atom acts from r_parent + reduction (r − r_parent).
  struct Site {
    int kind = 0;
    int parent = 0;  ///< the atom itself if it is not reduced
    double reduction = 1;
  };

  Form form = Form::buffered_14_7;
  std::vector<Site> sites;
  int kind_count = 0;          ///< only those that occur in the system
  std::vector<Pair> pairs;     ///< kind_count × kind_count
  ScaledPairs<double> scaled;  ///< by the bonds between the atoms
  double delta = 0.07, gamma = 0.12;
  double cutoff = 0;        ///< Å; infinite if there is none
  double taper_start = 0;   ///< Å; the cutoff if there is no taper
  bool correction = false;  ///< for what lies beyond the taper; only with a cell and a taper
};

struct EwaldSum {
  double coefficient = 0;  ///< β, 1/Å
  int order = 5;           ///< of the B-splines, 3 to `highest_order`
  std::array<int, 3> grid{};

  static constexpr int highest_order = 12;

  bool operator==(const EwaldSum&) const = default;
};

enum class Predictor : std::uint8_t { unspecified, none, aspc, gear };

struct Polarization {
  struct Site {
    double polarizability = 0;  ///< Å³
    int kind = 0;               ///< in `damping`
  };

  std::vector<Site> sites;
  int kind_count = 0;
  /// Thole's a/√(αᵢαₖ) in 1/Å³, kind_count × kind_count; 0 for an undamped pair.
  std::vector<double> damping;
  std::optional<EwaldSum> ewald;  ///< present if the multipoles have one
  bool mutual = true;
  double tolerance = 1e-6;  ///< POLAR-EPS, debye
  int iteration_limit = 100;
  Predictor predictor = Predictor::unspecified;
};

struct Electrostatics {
  struct Scales {
    double multipole = 1;  ///< m: permanent with permanent
    double direct = 1;     ///< d: the permanent field that induces the physical dipoles
    double polar = 1;      ///< p: the permanent field that those dipoles meet in the energy
    double mutual = 1;     ///< u: induced with induced

    bool operator==(const Scales&) const = default;
  };

  std::vector<Multipole<double>> multipoles;  ///< in their local frames
  std::vector<LocalFrame> frames;
  ScaledPairs<Scales> scaled;
  double coulomb = 0;  ///< ELECTRIC/DIELECTRIC, kcal Å/(mol e²)
  double cutoff = 0;   ///< Å; infinite if there is none
  std::optional<EwaldSum> ewald;
  /// Only the screened pairs of the Ewald sums, with no mesh or self term. It needs no cell.
  bool real_space_only = false;
  bool multipole_term = true;  ///< if false, the multipoles only polarize
  std::optional<Polarization> polarization;
};

}  // namespace polmd
