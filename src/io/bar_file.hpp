// Tinker's .bar file: the energy of every frame of two trajectories in each of two states.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "io/pieces.hpp"
#include "io/source.hpp"

namespace polmd {

struct BarFrame {
  std::array<double, 2> energies{};   ///< in state 0 and in state 1, kcal/mol
  std::optional<double> volume = {};  ///< Å³
};

struct BarTrajectory {
  double temperature = 0;  ///< K
  std::string title;
  std::vector<BarFrame> frames;
};

/// Trajectory A, which sampled state 0, and trajectory B, which sampled state 1.
using BarFile = std::array<BarTrajectory, 2>;

Pieces format_bar(const BarFile& file);
/// Throws an `InputError` unless both trajectories are whole and have frames.
BarFile parse_bar(const Source& source);

/// The potential energies of the saved frames in the log of a run, kcal/mol.
std::vector<double> parse_logged_energies(const Source& log);

}  // namespace polmd
