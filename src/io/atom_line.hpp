// One line of an .xyz file: label, name, x, y, z, type and the labels of the bonded atoms.
#pragma once

#include <vector>

#include "io/source.hpp"
#include "physics/vector.hpp"

namespace polmd {

inline constexpr double farthest_coordinate = 1e6;  // Å

struct AtomLine {
  int label = 0;
  Vec3d position{};
  int type = 0;
};

/// Adds the labels of the bonded atoms to `bonded`.
AtomLine parse_atom_line(const Token& line, std::vector<int>& bonded);

/// The words of a line up to a comment. Commas part words too, unless they may be decimal commas.
class LineWords {
 public:
  explicit LineWords(const Token& line);

  /// Empty at the end of the line.
  Token next();
  /// The next word, cut where two columns of numbers touch.
  Token next_real();
  /// The next word, cut where a name that fills its three columns touches a number.
  Token next_name();

 private:
  Token cut(Token word, std::size_t length);

  Token rest_;
  bool commas_part_;
};

}  // namespace polmd
