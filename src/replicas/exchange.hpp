// Swaps of configurations between neighbouring states, and their record. Sugita and Okamoto, Chem.
// Phys. Lett. 314, 141 (1999).
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/checkpoint_file.hpp"
#include "io/journal.hpp"

namespace polmd {

/// Rounds alternate between the pairs 0-1, 2-3, … and 1-2, 3-4, …, which leaves out an end or two.
std::optional<int> exchange_partner(int state, int state_count, std::int64_t round);

/// All exchanges of a set so far.
class ExchangeLedger {
 public:
  /// Of two neighbouring states.
  struct Tally {
    std::int64_t attempts = 0, swaps = 0;
  };

  /// As it was last saved in the folder, or a new one. Throws an `InputError` if it is damaged.
  ExchangeLedger(const std::filesystem::path& folder, int state_count);

  static bool exists(const std::filesystem::path& folder);

  /// Throws an `InputError` if it was begun with another number of states.
  void require_states(int count) const;

  /// The number of the last joint save.
  std::int64_t saves() const { return saves_; }
  const std::vector<Tally>& tallies() const { return tallies_; }

  /// `rises` holds, for each state, the reduced potential of its configuration in its partner's
  /// state less that in its own. A pair swaps with the probability min(1, exp(−sum of both)).
  /// Returns, for each state, the one whose configuration it is to go on from.
  std::vector<int> exchange(std::span<const double> rises, std::int64_t round,
                            const Progress& progress);

  /// What the next joint save is to store. The rounds so far then count as stored.
  ExchangeLedger take_for_save();
  /// Decides that save.
  void store(Journal& journal) const;

 private:
  int state_count() const { return static_cast<int>(walkers_.size()); }

  std::filesystem::path folder_;
  std::int64_t saves_ = 0;
  std::vector<int> walkers_;  ///< for each state, the one in which its configuration began
  std::vector<Tally> tallies_;
  std::string unstored_rows_;
};

/// The share of its attempts in which a pair has swapped; not a number before the first.
double acceptance(const ExchangeLedger::Tally& tally);

}  // namespace polmd
