// Reads DCD trajectories, as Tinker, CHARMM, NAMD, OpenMM and the analysis libraries write them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <vector>

#include "io/box.hpp"
#include "io/input_error.hpp"

namespace polmd {

/// By its first bytes, whatever its name.
bool is_dcd(const std::filesystem::path& path);

/// When the frames were taken; all 0 if unknown.
struct FrameTimes {
  std::int64_t first_step = 0;
  std::int64_t steps_per_frame = 0;
  double time_step = 0;  ///< ps
};

/// Reads to the end of the file, since Tinker leaves the header's count of frames at 0.
class DcdReader {
 public:
  explicit DcdReader(const std::filesystem::path& path);

  int atom_count() const { return atom_count_; }
  const FrameTimes& times() const { return times_; }
  /// By the length of the file.
  double rough_frame_count() const;

  /// Overwrites the positions, and the box if the frame has one. False after the last frame.
  bool next(std::vector<Vec3d>& positions, std::optional<Box>& box);

  /// Names the file and the frame last read.
  std::string place() const;
  InputError error(std::string_view problem, std::string_view hint = {}) const;

 private:
  template <class Value>
  std::vector<Value> read_values(std::size_t count);
  std::uint64_t read_length();
  void expect_length(std::uint64_t length);
  template <class Value>
  std::vector<Value> read_record(std::size_t count);

  void read_positions(std::vector<Vec3d>& positions);

  std::filesystem::path path_;
  std::ifstream stream_;
  bool swapped_ = false;       ///< the bytes of each number are in the other order
  bool long_lengths_ = false;  ///< the lengths around a record have 8 bytes, not 4
  bool has_cell_ = false;
  bool cell_is_matrix_ = false;
  bool has_fourth_axis_ = false;
  int atom_count_ = 0;
  FrameTimes times_;
  std::optional<std::vector<std::int32_t>> free_atoms_;  ///< from 1; absent if none is fixed
  std::vector<Vec3d> first_positions_;                   ///< kept only for fixed atoms
  std::int64_t frame_ = 0;
};

}  // namespace polmd
