// The files that grow with each frame: the trajectories and the table of energies.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "io/dcd_file.hpp"
#include "tasks/dynamic_averages.hpp"
#include "tasks/dynamic_plan.hpp"

namespace polmd {

/// Vectors are in input order. Those that are empty are saved as zeros.
struct SavedFrame {
  std::int64_t step = 0;  ///< the total, as is the time
  double time = 0;        ///< ps
  std::optional<Box> box;
  Observables<double> state;
  double solver_iterations = 0;  ///< the mean since the frame before
  std::vector<Vec3d> positions = {};
  std::vector<Vec3d> velocities = {};
  std::vector<Vec3d> forces = {};
  /// In debye; the direct ones are those that the permanent field alone would induce.
  std::vector<Vec3d> induced_dipoles = {}, direct_dipoles = {}, static_dipoles = {},
                     charge_dipoles = {};
  std::vector<Vec3d> direct_fields = {}, total_fields = {};  ///< MV/cm
};

class FrameFiles {
 public:
  using Quantity = std::vector<Vec3d> SavedFrame::*;

  /// Throws if a file cannot be written, holds frames of other atoms, or ends in a torn frame.
  FrameFiles(const Input& input, const RunPlan& plan);

  /// Empty if the key does not ask for this quantity.
  std::optional<std::filesystem::path> file_of(Quantity quantity) const;

  /// Before each frame. With SAVE-CYCLE, moves on to the next number of which there is no file.
  void begin_frame();
  /// That number; empty without SAVE-CYCLE.
  std::optional<std::int64_t> cycle() const { return cycle_; }

  /// The files that hold something already.
  std::vector<std::filesystem::path> filled() const;

  /// For one frame or more; with SAVE-CYCLE, for one.
  std::vector<Addition> additions(std::span<const SavedFrame> frames) const;

 private:
  struct Trajectory {
    Quantity quantity;
    std::filesystem::path path;
    std::string_view cycle_suffix;
  };

  std::vector<int> atoms_;
  std::optional<FrameFormatter> formatter_;  ///< none for DCD
  DcdLayout layout_;
  std::vector<Trajectory> trajectories_;
  std::filesystem::path table_;
  std::optional<std::int64_t> cycle_;
};

}  // namespace polmd
