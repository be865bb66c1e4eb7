// What the force field asks of each of its terms, and what it gives them.
#pragma once

#include <cmath>
#include <cstdint>
#include <memory>
#include <numeric>
#include <vector>

#include "device/buffer.hpp"
#include "forces/item.hpp"
#include "model/term.hpp"
#include "ops/gradient_shares.hpp"
#include "ops/status.hpp"
#include "ops/totals.hpp"
#include "physics/lattice.hpp"

namespace polmd {

enum class Precision : std::uint8_t { mixed, full };

/// What an evaluation yields. Each level includes those before it.
enum class Detail : std::uint8_t {
  gradient,
  totals,     ///< energy and virial
  breakdown,  ///< energy and interaction count of each term
};

/// The program of `make<measures>()`, for a choice that is made at run time.
template <class Make>
Program measuring_if(bool measures, const Make& make) {
  return measures ? make.template operator()<true>() : make.template operator()<false>();
}

/// The state that every term reads, in device memory.
struct DeviceState {
  Device& device;
  int atom_count;
  const Vec3d* positions;
  const Lattice* lattice;
  Status* status;
  const double* field_factor;  ///< on an applied field
};

/// Hands out the places of a `GradientShares`. Terms claim theirs while they are constructed.
class ShareLayout {
 public:
  explicit ShareLayout(int atom_count) : counts_(atom_count) {}

  /// A new share of the atom. Its place is `first[atom]` plus the result.
  int claim(int atom) { return counts_.at(atom)++; }

  std::vector<int> claim_one_each() {
    std::vector<int> places = counts_;
    for (int& count : counts_) ++count;
    return places;
  }

  /// `first`, with the number of all shares at its end.
  std::vector<int> offsets() const {
    std::vector<int> first(counts_.size() + 1);
    std::inclusive_scan(counts_.begin(), counts_.end(), first.begin() + 1);
    return first;
  }

 private:
  std::vector<int> counts_;
};

struct TermEnergy {
  Term term;
  double energy = 0;  ///< kcal/mol
  std::int64_t interactions = 0;

  static TermEnergy of(Term term, const Totals& totals) {
    return {term, totals.energy, std::llround(totals.interactions)};
  }
};

class ForceTerm {
 public:
  virtual ~ForceTerm() = default;

  /// Overwrites the term's shares of the gradient and, from `Detail::totals` on, its totals.
  /// The program is valid until the next `grow` that returns true.
  virtual Program evaluate(const GradientShares& gradient, Detail detail) = 0;

  /// Parts in device memory whose energies and virials add up to those of the last evaluation.
  virtual const Buffer<Totals>& totals() const = 0;

  /// After an evaluation with `Detail::breakdown`.
  virtual std::vector<TermEnergy> breakdown() const = 0;

  /// Visits the single interactions of one of the terms in `breakdown`, or returns false if it is
  /// no sum of such. Pairs come without the screening of an Ewald sum. Like `atom_energies`, this
  /// needs the CPU back end and double precision.
  virtual bool list_items(Term /*term*/, const ItemVisitor& /*visit*/) const { return false; }

  /// Each atom's part of one of those terms, in kcal/mol and input order. Empty if the parts are
  /// just those of the listed interactions.
  virtual std::vector<double> atom_energies(Term /*term*/) const { return {}; }

  /// Enlarges the lists that ran full, and says whether any did.
  virtual bool grow() { return false; }

  /// The memory that one evaluation leaves to the next, and that fixes its bits.
  virtual std::vector<Region> memory() const { return {}; }

  /// Rebuilds, at the next evaluation, all that derives from `memory`.
  virtual void memory_restored() {}
};

using ForceTerms = std::vector<std::unique_ptr<ForceTerm>>;

struct TermSetup;

}  // namespace polmd
