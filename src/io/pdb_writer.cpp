#include "io/pdb_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <stdexcept>

namespace polmd {
namespace {

constexpr int pdb_serials = 100'000;
constexpr int pdb_residues = 10'000;

void append_field(std::string& line, double value, std::size_t width, int decimals) {
  std::array<char, 16> digits{};
  const auto [end, error] = std::to_chars(digits.data(), digits.data() + width, value,
                                          std::chars_format::fixed, decimals);
  if (error != std::errc{}) {
    throw std::range_error(fmt::format("{:.3f} does not fit the columns of a PDB file", value));
  }
  line.append(width - (end - digits.data()), ' ').append(digits.data(), end);
}

/// Readers tell the element by where the name starts: a column sooner if it has two letters.
std::string pdb_name(const std::string& name) {
  const bool two_letters = name.size() > 1 && name[1] >= 'a' && name[1] <= 'z';
  return fmt::format("{:4.4}", two_letters || name.size() > 3 ? name : " " + name);
}

bool is_water_oxygen(int atom, std::span<const std::string> names, const IndexRows& bonds) {
  const auto is_hydrogen = [&](int partner) {
    return names[partner].starts_with('H') && bonds[partner].size() == 1;
  };
  return names[atom].starts_with('O') && bonds[atom].size() == 2 &&
         std::ranges::all_of(bonds[atom], is_hydrogen);
}

}  // namespace

PdbFormatter::PdbFormatter(std::span<const std::string> names, const IndexRows& bonds,
                           std::span<const int> molecule_index) {
  const int count = bonds.size();
  for (int atom = 0; atom < count; ++atom) {
    const std::span<const int> partners = bonds[atom];
    const int centre = partners.size() == 1 ? partners.front() : atom;
    const bool water = is_water_oxygen(centre, names, bonds);
    // Readers know water by these names, and take atoms of one name and residue for copies.
    const std::string name = !water                          ? names[atom]
                             : atom == centre                ? "O"
                             : atom == bonds[centre].front() ? "H1"
                                                             : "H2";
    line_starts_.push_back(fmt::format("HETATM{:5} {} {} A{:4}    ", (atom + 1) % pdb_serials,
                                       pdb_name(name), water ? "HOH" : "MOL",
                                       (molecule_index[atom] + 1) % pdb_residues));
    constexpr std::size_t per_line = 4;
    for (std::size_t i = 0; count < pdb_serials && i < partners.size(); ++i) {
      if (i % per_line == 0) footer_ += fmt::format("CONECT{:5}", atom + 1);
      const bool ends = i + 1 == partners.size() || (i + 1) % per_line == 0;
      footer_ += fmt::format("{:5}{}", partners[i] + 1, ends ? "\n" : "");
    }
  }
  footer_ += "END\n";
}

std::string PdbFormatter::header(std::string_view title) {
  return title.empty() ? "" : fmt::format("TITLE     {:.70}\n", title);
}

std::string PdbFormatter::model(std::int64_t number, std::span<const Vec3d> positions,
                                const std::optional<Box>& box) const {
  std::string text;
  if (box) {
    text = "CRYST1";
    for (int axis = 0; axis < 3; ++axis) append_field(text, box->lengths[axis], 9, 3);
    for (int axis = 0; axis < 3; ++axis) append_field(text, box->angles[axis], 7, 2);
    text += " P 1           1\n";
  }
  text += fmt::format("MODEL {:8}\n", number);
  for (std::size_t atom = 0; atom < positions.size(); ++atom) {
    text += line_starts_[atom];
    for (int axis = 0; axis < 3; ++axis) append_field(text, positions[atom][axis], 8, 3);
    text += "  1.00  0.00\n";
  }
  return text + "ENDMDL\n";
}

}  // namespace polmd
