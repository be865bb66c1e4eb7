#pragma once

#include <optional>
#include <span>

#include "io/source.hpp"
#include "physics/vector.hpp"

namespace polmd {

/// The six numbers by which files give a periodic cell.
struct Box {
  Vec3d lengths{};  ///< Å
  Vec3d angles{};   ///< α, β, γ in degrees

  bool operator==(const Box&) const = default;
};

/// Empty if the lengths are positive and the angles enclose a volume.
std::string_view problem_of(const Box& box);
/// Throws an `InputError` if there is such a problem.
void check_box(const Box& box, const Token& where);

/// From up to six numbers a b c α β γ. A length that is absent or 0 equals a, and such an angle is
/// 90°. All zeros mean that there is no box.
std::optional<Box> parse_box(std::span<const Token> numbers);

}  // namespace polmd
