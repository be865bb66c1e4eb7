// The nonbonded parameters of a system, assigned to its atoms. Atoms count from 0.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "model/valence.hpp"
#include "physics/charge_flux.hpp"
#include "physics/influence.hpp"
#include "physics/multipole.hpp"

namespace polmd {

/// For each atom, the partners for which a term has scale factors other than 1. Every pair stands
/// in the rows of both its atoms.
struct ScaledPartnerRows {
  std::vector<int> first;           ///< atom i has the entries first[i] … first[i + 1] − 1
  std::vector<int> partners;        ///< ascending within a row
  std::vector<std::uint8_t> kinds;  ///< for each entry, its place in `scales`

  static ScaledPartnerRows none(int atom_count) {
    return {std::vector<int>(atom_count + 1), {}, {}};
  }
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
  LongRange interaction = LongRange::coulomb;

  static constexpr int highest_order = 12;

  bool operator==(const EwaldSum&) const = default;
};

/// Fixed partial charges.
struct Charges {
  std::vector<double> values;  ///< e
  ScaledPairs<double> scaled;  ///< by the bonds between the atoms
  double coulomb = 0;          ///< ELECTRIC/DIELECTRIC, kcal Å/(mol e²)
  double cutoff = 0;           ///< Å; infinite if there is none
  double taper_start = 0;      ///< Å; the cutoff if there is no taper
  double shift = 0, bump = 0;  ///< of a `CoulombShift`, 1/Å; 0 with Ewald
  std::optional<EwaldSum> ewald;
  bool real_space_only = false;  ///< leaves out the mesh and the self term
};

/// HIPPO's damped dispersion.
struct Dispersion {
  struct Pair {
    double product = 0;                 ///< CᵢCₖ, Å⁶ kcal/mol
    std::array<double, 2> exponents{};  ///< of the damping, 1/Å
    double coupling = 1;                ///< λ
  };

  std::vector<double> coefficients;  ///< C of each atom
  std::vector<int> kinds;            ///< of each atom
  int kind_count = 0;
  std::vector<Pair> pairs;     ///< kind_count × kind_count
  ScaledPairs<double> scaled;  ///< by the bonds between the atoms
  double cutoff = 0;           ///< Å; infinite if there is none
  double taper_start = 0;      ///< Å; the cutoff if there is no taper
  bool correction = false;     ///< for what lies beyond the taper
  std::optional<EwaldSum> ewald;
  bool real_space_only = false;  ///< leaves out the mesh and the self term
};

enum class Predictor : std::uint8_t { unspecified, none, aspc, gear, linear };

/// The sources of a uniform electric field.
struct OuterField {
  Vec3d applied{};          ///< e/Å²
  double frequency = 0;     ///< at which it alternates in dynamics, 1/ps
  bool wraps_ions = false;  ///< whether that field meets a molecule at its image in the cell
  bool vacuum = false;      ///< around the Ewald sum, instead of a conductor
};

struct TaperedRange {
  double cutoff = 0;       ///< Å
  double taper_start = 0;  ///< Å; the cutoff if there is no taper
};

struct Polarization {
  std::vector<double> polarizabilities;  ///< Å³
  int polarizable_count = 0;             ///< of the atoms, before any is decoupled
  std::optional<EwaldSum> ewald;         ///< present if the multipoles have one
  /// The weights of the orders of a perturbation series, which for direct polarization has one.
  /// Empty if the dipoles are solved for.
  std::vector<double> series;
  double tolerance = 1e-6;  ///< POLAR-EPS, debye
  int iteration_limit = 100;
  Predictor predictor = Predictor::unspecified;

  bool mutual() const { return series.empty(); }
};

/// Of induced dipoles: as in AMOEBA, AMOEBA+ and HIPPO. The last two may have charge penetration.
enum class Damping : std::uint8_t { thole, direct, penetration };

/// The shape of the valence charge under penetration: exp(−ar), or exp(−ar)/r.
enum class ValenceDensity : std::uint8_t { gordon1, gordon2 };

/// The terms that act on multipoles, and those that share their pairs.
struct Electrostatics {
  struct Scales {
    double multipole = 1;  ///< m: permanent with permanent
    double direct = 1;     ///< d: the permanent field that induces the physical dipoles
    double polar = 1;      ///< p: the permanent field that those dipoles meet in the energy
    double mutual = 1;     ///< u, or HIPPO's w: induced with induced
    double repulsion = 1;

    bool operator==(const Scales&) const = default;
  };

  /// The constants of an atom and another, in that order. Exponents are in 1/Å. Those of a term
  /// that is not in use are 0.
  struct Pair {
    using Both = std::array<double, 2>;

    struct Penetration {
      Both cores{}, exponents{};
      bool operator==(const Penetration&) const = default;
    };
    struct Repulsion {
      double strength = 0;  ///< KᵢKₖ λ⁵
      double softness = 0;  ///< λ³ − λ⁴, Å²
      Both exponents{};
      bool operator==(const Repulsion&) const = default;
    };
    struct Transfer {
      Both heights{}, exponents{};  ///< of two exponentials
      bool operator==(const Transfer&) const = default;
    };
    struct Exchange {
      Both springs{};       ///< κPᵢPₖ/α, 1/Å³
      Both exponents{};     ///< 0 if the overlap is exp(−gr²)
      double gaussian = 0;  ///< g, 1/Å²
      bool operator==(const Exchange&) const = default;
    };

    double thole = 0;   ///< a/√(αᵢαₖ), 1/Å³; 0 for an undamped pair
    double direct = 0;  ///< likewise a/(αᵢαₖ)^¼, for the permanent field in AMOEBA+
    Penetration penetration;
    Repulsion repulsion;
    Transfer transfer;
    Exchange exchange;

    bool operator==(const Pair&) const = default;
  };

  struct Repulsion {
    TaperedRange range;
    std::vector<Multipole<double>> multipoles;  ///< in the same frames
  };

  std::vector<Multipole<double>> multipoles;  ///< in their local frames
  std::vector<LocalFrame> frames;
  InteractionList<ChargeFlux> flux;
  std::vector<int> kinds;  ///< of each atom
  int kind_count = 0;
  std::vector<Pair> pairs;  ///< kind_count × kind_count
  Damping damping = Damping::thole;
  ValenceDensity density = ValenceDensity::gordon1;
  ScaledPairs<Scales> scaled;
  double coulomb = 0;  ///< ELECTRIC/DIELECTRIC, kcal Å/(mol e²)
  double cutoff = 0;   ///< Å; infinite if there is none
  std::optional<EwaldSum> ewald;
  /// Only the screened pairs of the Ewald sums, with no mesh or self term. It needs no cell.
  bool real_space_only = false;
  bool multipole_term = true;  ///< whether the multipoles interact with each other
  std::optional<Polarization> polarization;
  std::optional<Repulsion> repulsion;
  std::optional<TaperedRange> charge_transfer, exchange;
  /// Empty, or a flag for each site. A pair of flagged sites is left out.
  std::vector<std::uint8_t> fixed;

  /// One set of dipoles is enough if the two permanent fields are the same.
  bool has_two_sets() const {
    return polarization && std::ranges::any_of(scaled.kinds, [this](int kind) {
             return scaled.scales[kind].direct != scaled.scales[kind].polar;
           });
  }
};

}  // namespace polmd
