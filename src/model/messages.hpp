#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/source.hpp"

namespace polmd {

/// What reading the input has to tell the user.
struct Messages {
  std::vector<std::string> echoes;    ///< the texts of ECHO lines, for standard output
  std::vector<std::string> warnings;  ///< whole lines, "x.key:3: warning: …", for standard error

  void warn(const Token& where, std::string_view text) {
    warnings.push_back(where.place().append(": warning: ").append(text));
  }
};

}  // namespace polmd
