#pragma once

namespace polmd {

/// The bonded terms of a system, assigned to its atoms.
struct Valence {};

}  // namespace polmd
