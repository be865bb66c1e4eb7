#include "io/dcd_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>
#include <utility>

#include "io/atom_line.hpp"
#include "io/dcd_header.hpp"
#include "io/files.hpp"
#include "physics/units.hpp"

namespace polmd {
namespace {

/// A file opens with the length of its first record, in 4 or 8 bytes, and then this mark.
std::size_t place_of_mark(std::string_view start) {
  const std::size_t place = start.find("CORD");
  return (place == 4 || place == 8) && start.find('\0') < place ? place : 0;
}

/// Through the sine, so that a right angle is exact.
double angle_of(double cosine) {
  return 90 - units::degrees * std::asin(cosine);
}

/// From a, γ, b, β, α, c. Tinker gives the angles in degrees; NAMD and OpenMM give their cosines.
Box box_of_edges(std::span<const double> cell) {
  Box box{{cell[0], cell[2], cell[5]}, {cell[4], cell[3], cell[1]}};
  const auto [alpha, beta, gamma] = box.angles;
  if (std::max({std::abs(alpha), std::abs(beta), std::abs(gamma)}) <= 1) {
    box.angles = {angle_of(alpha), angle_of(beta), angle_of(gamma)};
  }
  return box;
}

/// CHARMM orients a cell so that the matrix of its vectors is symmetric, and gives the lower
/// triangle. The atoms are turned with it, until a lies along x and b in the xy plane.
Box box_of_matrix(std::span<const double> cell, std::span<Vec3d> positions) {
  const auto [a, b, c] =
      Symmetric<double>{cell[0], cell[2], cell[5], cell[1], cell[3], cell[4]}.rows();
  const auto unit = [](const Vec3d& vector) { return vector / norm(vector); };
  const Vec3d z = unit(cross(a, b));
  const Mat3d rotation{unit(a), cross(z, unit(a)), z};
  for (Vec3d& position : positions) position = rotation * position;
  const auto angle = [&](const Vec3d& u, const Vec3d& v) {
    return angle_of(dot(unit(u), unit(v)));
  };
  return {{norm(a), norm(b), norm(c)}, {angle(b, c), angle(a, c), angle(a, b)}};
}

}  // namespace

bool is_dcd(const std::filesystem::path& path) {
  return length_of(path) > 0 && place_of_mark(read_bytes(path, 0, 12)) > 0;
}

template <class Value>
std::vector<Value> DcdReader::read_values(std::size_t count) {
  std::vector<Value> values(count);
  const std::span bytes(reinterpret_cast<char*>(values.data()), count * sizeof(Value));
  if (!stream_.read(bytes.data(), std::ssize(bytes))) {
    throw frame_ == 0 ? error("the file ends within its header")
                      : error("the file ends within this frame",
                              "`engine convert` with --last copies the whole frames before it");
  }
  for (auto value = bytes.begin(); swapped_ && value != bytes.end(); value += sizeof(Value)) {
    std::reverse(value, value + sizeof(Value));
  }
  return values;
}

std::uint64_t DcdReader::read_length() {
  return long_lengths_ ? read_values<std::uint64_t>(1).front()
                       : read_values<std::uint32_t>(1).front();
}

void DcdReader::expect_length(std::uint64_t length) {
  if (const std::uint64_t found = read_length(); found != length) {
    throw error(fmt::format("the file is damaged: a record of {} bytes stands for one of {}", found,
                            length));
  }
}

/// Fortran puts the length of a record before and after it.
template <class Value>
std::vector<Value> DcdReader::read_record(std::size_t count) {
  expect_length(count * sizeof(Value));
  std::vector<Value> values = read_values<Value>(count);
  expect_length(count * sizeof(Value));
  return values;
}

DcdReader::DcdReader(const std::filesystem::path& path) : path_(path), stream_(open_file(path)) {
  const std::string start = read_bytes(path, 0, 12);
  swapped_ = start.starts_with('\0');
  long_lengths_ = place_of_mark(start) == 8;

  const auto header = read_record<std::int32_t>(dcd::header_words);
  const auto word = [&](int place) { return header[place - dcd::mark]; };
  // X-PLOR, which has no version, uses the places of the two flags for other things.
  const int version = word(dcd::charmm_version);
  has_cell_ = version != 0 && word(dcd::has_cell) != 0;
  has_fourth_axis_ = version != 0 && word(dcd::has_fourth_axis) != 0;
  cell_is_matrix_ = version > dcd::last_version_with_angles;
  const double time_step = version != 0 ? std::bit_cast<float>(word(dcd::time_step)) : 0;
  times_ = {word(dcd::first_step), word(dcd::interval), dcd::time_unit * time_step};

  const std::uint64_t title_length = read_length();
  stream_.seekg(static_cast<std::streamoff>(title_length), std::ios::cur);
  expect_length(title_length);

  atom_count_ = read_record<std::int32_t>(1).front();
  const int fixed = word(dcd::fixed_atoms);
  // The free atoms are listed next, so their number is checked before it sizes anything.
  if (atom_count_ <= 0 || fixed < 0 || fixed > atom_count_ ||
      (fixed > 0 && std::cmp_greater(atom_count_ - fixed, length_of(path)))) {
    throw error(fmt::format("the header announces {} atoms, {} of them fixed", atom_count_, fixed));
  }
  if (fixed == 0) return;
  free_atoms_ = read_record<std::int32_t>(atom_count_ - fixed);
  if (std::ranges::any_of(*free_atoms_, [&](int atom) { return atom < 1 || atom > atom_count_; })) {
    throw error("the header lists a free atom that does not exist");
  }
}

double DcdReader::rough_frame_count() const {
  const auto moving = static_cast<double>(free_atoms_ ? free_atoms_->size() : atom_count_);
  return static_cast<double>(length_of(path_)) / (3 * (4 * moving + 8) + (has_cell_ ? 56 : 0));
}

bool DcdReader::next(std::vector<Vec3d>& positions, std::optional<Box>& box) {
  if (stream_.peek() == std::ifstream::traits_type::eof() && !stream_.bad()) return false;
  ++frame_;
  const std::vector<double> cell = has_cell_ ? read_record<double>(6) : std::vector<double>(6);
  read_positions(positions);
  if (cell[0] == 0 && cell[2] == 0 && cell[5] == 0) return true;  // no box, as libraries write it
  box = cell_is_matrix_ ? box_of_matrix(cell, positions) : box_of_edges(cell);
  if (const std::string_view problem = problem_of(*box); !problem.empty()) throw error(problem);
  return true;
}

void DcdReader::read_positions(std::vector<Vec3d>& positions) {
  const bool only_free = free_atoms_ && frame_ > 1;
  const std::size_t count = only_free ? free_atoms_->size() : atom_count_;
  if (only_free) positions = first_positions_;
  positions.resize(atom_count_);
  for (int axis = 0; axis < 3; ++axis) {
    const std::vector<float> values = read_record<float>(count);
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t atom = only_free ? (*free_atoms_)[i] - 1 : i;
      if (!std::isfinite(values[i]) || std::abs(values[i]) > farthest_coordinate) {
        throw error(fmt::format("a coordinate of atom {} is out of range", atom + 1));
      }
      positions[atom][axis] = values[i];
    }
  }
  if (has_fourth_axis_) read_record<float>(count);
  if (free_atoms_ && frame_ == 1) first_positions_ = positions;
}

std::string DcdReader::place() const {
  return frame_ == 0 ? path_.string() : fmt::format("{}: frame {}", path_.string(), frame_);
}

InputError DcdReader::error(std::string_view problem, std::string_view hint) const {
  return InputError(fmt::format("{}: {}", place(), problem), hint);
}

}  // namespace polmd
