#pragma once

#include "physics/vector.hpp"

namespace polmd {

/// The six numbers by which files give a periodic cell.
struct Box {
  Vec3d lengths{};  ///< Å
  Vec3d angles{};   ///< α, β, γ in degrees

  bool operator==(const Box&) const = default;
};

}  // namespace polmd
