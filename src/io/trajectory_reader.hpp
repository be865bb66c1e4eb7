// The frames of an .xyz, .arc or .dcd file, one at a time.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "io/dcd_reader.hpp"
#include "io/xyz_reader.hpp"

namespace polmd {

/// All frames hold the same atoms, and one without a box keeps that of the frame before.
class TrajectoryReader {
 public:
  /// A DCD file has only positions and boxes. The rest comes from the first frame of `structure`,
  /// which by default is the .xyz file of the same base name.
  explicit TrajectoryReader(const std::filesystem::path& path,
                            const std::filesystem::path& structure = {});
  explicit TrajectoryReader(Source text);

  /// Valid until the next call; null after the last frame. A file with no frame is an error, and so
  /// is a torn frame, once it is reached.
  const Frame* next();

  /// Of the frame last read, from 1.
  std::int64_t number() const { return number_; }
  /// By the length of the file, once a frame has been read.
  double rough_frame_count() const;
  bool is_binary() const { return dcd_.has_value(); }
  FrameTimes times() const { return dcd_ ? dcd_->times() : FrameTimes{}; }

  /// "run.arc:651: frame 2" or "run.dcd: frame 2"
  std::string place() const;
  /// For a problem with an atom of the frame last read.
  InputError error(int atom, std::string_view problem) const;
  /// What has read the atoms' names, types and bonds.
  const FrameReader& text() const { return text_; }

 private:
  bool next_text();
  bool next_binary(DcdReader& reader);

  std::optional<DcdReader> dcd_;
  FrameReader text_;
  std::uintmax_t length_ = 0;  ///< of a text file, in bytes
  Frame frame_;
  std::int64_t number_ = 0;
};

}  // namespace polmd
