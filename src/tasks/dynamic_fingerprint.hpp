#pragma once

#include <cstdint>

#include "forces/force_term.hpp"
#include "tasks/dynamic_plan.hpp"

namespace polmd {

/// A checksum of all that gives the device memory of a simulation its layout and its meaning: the
/// build, the device, the precision, the input and the settings. The length of the run and the
/// comments of the key file do not count.
std::uint64_t fingerprint_of(const Device& device, Precision precision, const Input& input,
                             const Scheme& scheme);

/// The same of what the potential energy and the constraints depend on. Free-energy jobs store it,
/// so it must stay as it is from release to release.
std::uint64_t model_fingerprint(const Input& input);

}  // namespace polmd
