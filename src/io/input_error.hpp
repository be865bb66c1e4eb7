#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "io/source.hpp"

namespace polmd {

/// A mistake in what the user gave. `what()` is the whole message, to be printed as it stands:
///
///     water.key:7: error: vdw-cutoff: expected a positive number
///         vdw-cutoff seven
///                    ^~~~~
///     hint: …
class InputError : public std::runtime_error {
 public:
  InputError(const Token& where, std::string_view problem, std::string_view hint = {});
  /// For a problem that has no line. It should name its file, if it has one.
  explicit InputError(std::string_view problem, std::string_view hint = {});
};

}  // namespace polmd
