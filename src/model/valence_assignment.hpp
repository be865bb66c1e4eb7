// Assigns the valence terms. Records count in degrees and carry a unit factor; formulas count in
// radians and have it multiplied in.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <unordered_map>
#include <vector>

#include "model/alchemy.hpp"
#include "model/valence.hpp"
#include "model/valence_chains.hpp"
#include "physics/units.hpp"

namespace polmd {

/// Throws an `InputError` for a bad record, or a missing one that a term in use needs.
Valence assign_valence(const Keywords& keywords, const Topology& topology, const Alchemy& alchemy);

/// Fills the list of one formula, keeping each distinct set of constants once.
template <class Formula>
class ListBuilder {
 public:
  using Atoms = Tuple<Formula::atom_count>;

  explicit ListBuilder(InteractionList<Formula>& list) : list_(list) {}
  ListBuilder(Valence& valence, Term term) : list_(valence.of<Formula>()) { list_.term = term; }

  /// The place of these constants in the list.
  int intern(const Formula& formula) {
    bytes_.assign(reinterpret_cast<const char*>(&formula), sizeof formula);
    const auto [found, is_new] = places_.try_emplace(bytes_, list_.formulas.size());
    if (is_new) list_.formulas.push_back(formula);
    return found->second;
  }

  void add(const Atoms& atoms, int place) { list_.interactions.push_back({atoms, place}); }
  void add(const Atoms& atoms, const Formula& formula) { add(atoms, intern(formula)); }

 private:
  InteractionList<Formula>& list_;
  std::unordered_map<std::string, int> places_;
  std::string bytes_;
};

/// The job of assigning one term.
struct Assignment {
  const Keywords& keywords;
  const Topology& topology;
  const Alchemy& alchemy;
  ChainParameters& chains;
  Valence& valence;
  Term term;

  template <class Formula>
  ListBuilder<Formula> list() const {
    return {valence, term};
  }
};

/// U k x² (1 + c₃x + c₄x² + …) for any k and x₀. Its c come from keywords such as BOND-CUBIC.
template <int Degree>
class WellShape {
 public:
  /// `scale` is the number of the record's units of x in one of the formula's.
  WellShape(const Keywords& keywords, const std::string& prefix, double unit, double scale = 1)
      : scale_(scale) {
    constexpr std::array suffixes{"-cubic", "-quartic", "-pentic", "-sextic"};
    double factor = unit * scale * scale;
    constants_[0] = factor;
    for (std::size_t n = 1; n < constants_.size(); ++n) {
      factor *= scale;
      constants_[n] = factor * keywords.real(prefix + suffixes[n - 1]);
    }
  }

  Well<Degree> operator()(double k, double rest) const {
    Well<Degree> well{rest / scale_, constants_};
    for (double& constant : well.constants) constant *= k;
    return well;
  }

 private:
  double scale_;
  std::array<double, Degree - 1> constants_{};
};

/// In 1 rad².
inline constexpr double square_degrees = units::degrees * units::degrees;

/// The triples "V δ n" of a record, by n.
template <int Folds>
struct Harmonics {
  std::array<double, Folds> amplitudes{};
  std::array<double, Folds> phases{};  ///< degrees

  /// U Σ Vₙ (1 + cos(nφ − δₙ))
  FourierSeries<Folds> series(double unit) const;
};

template <int Folds>
Harmonics<Folds> read_harmonics(const Constants& constants);

/// The classes that the OPBEND records name as a centre, in ascending order.
std::vector<int> out_of_plane_centres(const Keywords& keywords);

void assign_bonds(const Assignment& job);
void assign_angles(const Assignment& job);
void assign_stretch_bends(const Assignment& job);
void assign_urey_bradleys(const Assignment& job);
void assign_out_of_plane_bends(const Assignment& job);
void assign_improper_dihedrals(const Assignment& job);
void assign_improper_torsions(const Assignment& job);
void assign_torsions(const Assignment& job);
void assign_pi_torsions(const Assignment& job);
void assign_stretch_torsions(const Assignment& job);
void assign_angle_torsions(const Assignment& job);
void assign_torsion_torsions(const Assignment& job);

}  // namespace polmd
