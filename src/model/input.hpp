// From the user's files to a system that is ready to evaluate.
#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "io/trajectory_reader.hpp"
#include "io/xyz_writer.hpp"
#include "model/alchemy.hpp"
#include "model/input_files.hpp"
#include "model/keywords.hpp"
#include "model/system.hpp"
#include "model/topology.hpp"

namespace polmd {

struct Input {
  InputFiles files;  ///< as found, with all parameter files; empty for input from text
  Keywords keywords;
  Topology topology;
  std::string title;
  Configuration configuration;  ///< of the first frame
  double rough_frame_count = 1;
  Alchemy alchemy;  ///< as the keywords give it
  System system;
  Messages messages;

  /// The system that the same files would give with these values of the …-LAMBDA keywords.
  System system_at(const Lambdas& lambdas) const;

  /// The system with one term switched off.
  System system_without(Term term) const;

  /// All frames of the coordinate file, from the first.
  TrajectoryReader open_trajectory() const {
    return TrajectoryReader(files.coordinates, files.structure);
  }
  /// A frame of as many atoms, as `reader` has just returned it. Molecules are made whole; a frame
  /// without a box keeps the cell of `configuration`.
  Configuration configuration_of(const Frame& frame, const TrajectoryReader& reader) const;
  /// The same for a restart file or a checkpoint, whose name is for errors.
  Configuration configuration_of(std::vector<Vec3d> positions, const std::optional<Box>& box,
                                 const std::string& name) const;

  /// With this title, these atoms and the decimals of DIGITS.
  FrameFormatter frame_formatter(int least_decimals = 0) const;
  /// The same for some atoms, in ascending order. They are renumbered, and lose bonds to others.
  FrameFormatter frame_formatter(std::span<const int> atoms, int least_decimals = 0) const;

  /// Where a new structure goes: the first free version, unless the key says NOVERSION.
  std::filesystem::path new_file(std::string_view extension) const;
  /// The file that is appended to or continued from: the newest version, with the same exception.
  std::filesystem::path current_file(std::string_view extension) const;
};

/// `purpose` is `Use::energy`, `Use::minimization` or `Use::dynamics`; the keywords that it uses
/// are checked. Dynamics then calls `Keywords::check` for its thermostat and barostat, if it has
/// them. All failures are `InputError`s. `key` takes the place of the key file's text.
Input load(const InputFiles& files, Use purpose = Use::energy, std::optional<Source> key = {});

/// The same from the texts of the files, which errors call input.xyz, input.key and input.prm.
/// PARAMETERS lines in the key are followed too.
Input load_text(std::string coordinates, std::string key, std::string parameters = {},
                Use purpose = Use::energy);

}  // namespace polmd
