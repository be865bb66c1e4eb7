// Atoms that are too close for dynamics to start from.
#pragma once

#include <cstdint>
#include <vector>

#include "model/input.hpp"

namespace polmd {

/// In Å: below any hydrogen bond, and below any bond of an ion but the smallest.
inline constexpr double closest_to_hydrogen = 1.3, closest_without_hydrogen = 1.8;

struct Contact {
  int first = 0, second = 0;  ///< counted from 0
  double distance = 0;        ///< Å, between the nearest images
};

struct CloseContacts {
  std::int64_t count = 0;
  std::vector<Contact> closest;  ///< at most ten, in ascending order
};

/// In linear time. Atoms within two bonds of each other do not count, nor do sites that are no
/// element, nor a pair that a soft core lets overlap.
CloseContacts find_close_contacts(const Input& input, const Configuration& configuration);

}  // namespace polmd
